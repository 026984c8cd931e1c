import type { Field, Value, Values } from "@engine/commands";
import { session, useSession } from "../app/current";
import { attempt } from "../app/session";
import { Entry, Row, Segments, Select, Slider, Switch } from "./controls";
import { capital, plain, ungrouped } from "./format";

interface Props {
  /** The field's key. Its kind of control, range, choices and help come from the engine's table. */
  of: string;
  label?: string;
  /** A handier part of the field's range, for the slider alone. */
  travel?: [low: number, high: number];
  write?(value: number): string;
  /** Other names for some of the choices. */
  names?: Record<string, string>;
  /** For a number that other fields can give too: what it comes to, and what they become when it is set. */
  shown?: number;
  along?: Values;
}

const LETTERS_THAT_FIT = 24;
const UNITS: Record<string, string> = { deg: "°", "mag/arcsec2": "" };

function labelOf(key: string): string {
  return capital((key.split(".").at(-1) ?? key).replaceAll("_", " "));
}

function Choice({ field, value, label, names }: Props & { field: Field; value: Value; label: string }) {
  const choices = [...(field.blank ? [field.blank] : []), ...(field.choices ?? [])];
  const options = choices.map((choice) => [choice, names?.[choice] ?? capital(choice)] as const);
  const Control = choices.join(" ").length <= LETTERS_THAT_FIT ? Segments<string> : Select;
  const choose = (choice: string) => attempt(session.set({ [field.key]: choice }));
  return <Control label={label} options={options} value={String(value)} onChange={choose} />;
}

function Quantity({
  field,
  value,
  label,
  travel,
  write,
  along,
}: Props & { field: Field; value: Value; label: string }) {
  const [low, high] = travel ?? [field.min ?? 0, field.max ?? 1];
  const whole = field.type === "integer";
  const unit = UNITS[field.unit ?? ""] ?? (field.unit ? ` ${field.unit}` : "");
  const text = typeof value === "number" ? (write?.(value) ?? plain(value)) : String(value);
  const shown = typeof value === "number" && !write ? text + unit : text;
  const slide = (to: number) => {
    const rounded = Math.max(low, Math.min(high, whole ? Math.round(to) : Number(to.toPrecision(3))));
    attempt(session.set({ ...along, [field.key]: rounded }, true));
  };
  const type = (typed: string) => {
    const bare = unit && typed.trim().endsWith(unit) ? typed.trim().slice(0, -unit.length) : typed;
    return session.set({ ...along, [field.key]: ungrouped(bare.trim()) || (field.blank ?? "") });
  };
  return (
    <>
      <Slider
        label={label}
        value={typeof value === "number" ? value : value === "infinity" ? high : low}
        low={low}
        high={high}
        logarithmic={field.log && low > 0}
        steps={whole ? Math.min(high - low, 200) : 200}
        text={shown}
        idle={typeof value !== "number" && value !== "infinity"}
        onInput={slide}
      />
      <Entry
        class="value"
        label={`${label} value`}
        value={shown === "infinity" ? "∞" : shown}
        onCommit={type}
      />
    </>
  );
}

/** The control for one field. */
export function FieldControl(props: Props) {
  const { fields, values } = useSession();
  const field = fields.get(props.of);
  const value = props.shown ?? values[props.of];
  if (!field || value === undefined) throw new Error(`the engine keeps no field "${props.of}"`);
  const label = props.label ?? labelOf(field.key);
  const set = (to: Value) => session.set({ [field.key]: to });
  if (field.type === "switch")
    return (
      <Switch label={label} help={field.help} checked={value === true} onChange={(on) => attempt(set(on))} />
    );
  const Control = field.type === "choice" ? Choice : /number|integer/.test(field.type) ? Quantity : undefined;
  return (
    <Row label={<span title={field.help}>{label}</span>}>
      {Control ? (
        <Control {...props} field={field} value={value} label={label} />
      ) : (
        <Entry label={label} value={String(value)} onCommit={set} />
      )}
    </Row>
  );
}

/** Controls for every field of a group that has no place of its own, so that a new field needs no new code. */
export function OtherFields({ group, except }: { group: string; except: string[] }) {
  const keys = Object.keys(session.values).filter(
    (key) => key.startsWith(`${group}.`) && !except.includes(key),
  );
  return (
    <>
      {keys.map((key) => (
        <FieldControl key={key} of={key} />
      ))}
    </>
  );
}
