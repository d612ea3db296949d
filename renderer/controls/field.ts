/** What every control of one value takes. */
export interface FieldProps<Value> {
  id?: string;
  /** For screen readers, unless a label points at its `id`. */
  label?: string;
  value: Value;
  onChange: (value: Value) => void;
}
