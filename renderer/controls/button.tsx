import type { Signal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps, JSX } from 'preact';

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'class'> {
  label: string;
  icon?: LucideIcon;
  /** `bare` shows only the icon, and keeps the label for the tooltip and for screen readers. */
  look?: 'plain' | 'strong' | 'quiet' | 'bare';
  hint?: string;
  /** With it, the button is disabled, and says this. */
  whyNot?: string;
}

export function Button(props: ButtonProps): JSX.Element {
  const { label, icon: Icon, look = 'plain', hint, whyNot, children, ...rest } = props;
  const isBare = look === 'bare';
  return (
    <button
      type="button"
      class={`button ${look}`}
      disabled={whyNot !== undefined}
      title={whyNot ?? hint ?? (isBare ? label : undefined)}
      aria-label={isBare ? label : undefined}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {!isBare && <span>{label}</span>}
      {children}
    </button>
  );
}

/** An icon that turns a signal on and off. */
export function Toggle({ state, ...button }: ButtonProps & { state: Signal<boolean> }): JSX.Element {
  return <Button look="bare" aria-pressed={state.value} onClick={() => (state.value = !state.value)} {...button} />;
}
