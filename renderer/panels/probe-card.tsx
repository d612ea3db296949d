import { Fragment, type JSX } from 'preact';
import { coordinatesOf, slotLabel } from '../controls/wording.ts';
import { live, probed } from '../viewport/live-state.ts';

const GAP = 16;

function Bytes({ value }: { value: number[] }): JSX.Element {
  const [red, green = red, blue = red] = value;
  return (
    <dd>
      {value.join(' ')}
      <i style={{ background: `rgb(${red} ${green} ${blue})` }} />
    </dd>
  );
}

/** Follows the cursor, on whichever side has more room. */
export function ProbeCard(): JSX.Element | null {
  const canvas = live.value?.viewport.renderer.domElement;
  if (!probed.value || !canvas) return null;
  const { x, y, object, material, position, uv, texels, colour } = probed.value;
  const size = 2 * (live.value?.viewport.radiusOf(0) ?? 1);
  const shift = (place: number, side: number): string => (place > side / 2 ? `calc(-100% - ${GAP}px)` : `${GAP}px`);
  const style = {
    left: `${x}px`,
    top: `${y}px`,
    translate: `${shift(x, canvas.clientWidth)} ${shift(y, canvas.clientHeight)}`,
  };
  return (
    <dl class="probe-card facts" aria-label="Pixel probe" style={style}>
      <dt>Object</dt>
      <dd>{object}</dd>
      <dt>Material</dt>
      <dd>{material}</dd>
      <dt>Position</dt>
      <dd>{coordinatesOf(position, size).join(' ')}</dd>
      <dt>UV</dt>
      <dd>{uv?.map((value) => value.toFixed(4)).join(' ') ?? 'none'}</dd>
      {texels.map(({ slot, place, value }) => (
        <Fragment key={slot}>
          <dt>
            {slotLabel(slot)} <small>{place.join(', ')}</small>
          </dt>
          <Bytes value={value} />
        </Fragment>
      ))}
      <dt>On screen</dt>
      <Bytes value={colour} />
    </dl>
  );
}
