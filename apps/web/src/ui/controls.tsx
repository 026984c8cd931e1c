import { ChevronRight, type LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { useSignal } from "../app/cell";
import { type Action, keyName, rebound } from "../app/keys";
import { inPlainWords } from "../app/notices";
import { usePageId } from "./page-id";

/** The key that an action has now. */
export function Key({ action }: { action: Action }) {
  useSignal(rebound);
  return <kbd>{keyName(action)}</kbd>;
}

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon" | "role"> & {
  icon?: LucideIcon;
  action?: Action;
};

export function Button({
  icon: Icon,
  action,
  children,
  primary,
  ...rest
}: ButtonProps & { primary?: boolean }) {
  return (
    <button type="button" class={primary ? "button primary" : "button"} {...rest}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
      {action && <Key action={action} />}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  action,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }) {
  useSignal(rebound);
  const title = action ? `${label} (${keyName(action)})` : label;
  return (
    <button type="button" class="icon-button" aria-label={label} title={title} {...rest}>
      <Icon size={16} strokeWidth={1.75} aria-hidden />
    </button>
  );
}

interface SectionProps {
  title: string;
  /** Beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, aside, children }: SectionProps) {
  return (
    <div class="section">
      <div class="section-title">
        <h3>{title}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}

/** Closed until it is wanted, and empty until then. */
export function Fold({ title, children }: SectionProps) {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight size={13} aria-hidden />
        {title}
      </summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}

export function Row({ label, children }: { label: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="row">
      <span class="label">{label}</span>
      {children}
    </div>
  );
}

/** Names and values. A row whose value is undefined is left out. */
export function Readings({ rows }: { rows: [string, ComponentChildren][] }) {
  return (
    <dl class="readings">
      {rows
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange(value: Value): void;
}

/** One of a few, side by side. */
export function Segments<Value>({ label, options, value, onChange }: ChoiceProps<Value>) {
  const name = usePageId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={text}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}

interface ChipsProps {
  label: string;
  options: string[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

/** Any of a few. */
export function Chips({ label, options, chosen, onChange }: ChipsProps) {
  const flip = (flipped: string) =>
    options.filter((option) => chosen.includes(option) !== (option === flipped));
  return (
    <fieldset class={`chips of-${options.length}`} aria-label={label}>
      {options.map((option) => (
        <Button key={option} aria-pressed={chosen.includes(option)} onClick={() => onChange(flip(option))}>
          {option}
        </Button>
      ))}
    </fieldset>
  );
}

export function Select({ label, options, value, onChange }: ChoiceProps<string>) {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface SwitchProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
  action?: Action;
  help?: string;
  disabled?: boolean;
}

export function Switch({ label, checked, onChange, action, help, disabled }: SwitchProps) {
  return (
    <label class="switch" title={help}>
      <span>{label}</span>
      {action && <Key action={action} />}
      <input
        type="checkbox"
        role="switch"
        aria-label={label}
        aria-checked={checked}
        checked={checked}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </label>
  );
}

interface SliderProps {
  label: string;
  value: number;
  low: number;
  high: number;
  logarithmic?: boolean;
  steps?: number;
  /** What a screen reader says for the value. */
  text?: string;
  /** The value is not one that the user chose. */
  idle?: boolean;
  onInput(value: number): void;
}

export function Slider({
  label,
  value,
  low,
  high,
  logarithmic,
  steps = 200,
  text,
  idle,
  onInput,
}: SliderProps) {
  // While it has the user's hand the thumb stays there, even where the value rounds to another step.
  const [held, setHeld] = useState<{ step: number; value?: number }>();
  const share = logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
  const step = held?.step ?? Math.round(steps * Math.max(0, Math.min(1, share || 0)));
  return (
    <input
      type="range"
      class={idle ? "idle" : undefined}
      aria-label={label}
      aria-valuetext={text}
      max={steps}
      value={step}
      style={{ "--filled": `${(100 * step) / steps}%` }}
      onBlur={() => setHeld(undefined)}
      onPointerUp={() => setHeld(undefined)}
      onInput={({ currentTarget }) => {
        const at = currentTarget.valueAsNumber / steps;
        setHeld({ step: currentTarget.valueAsNumber });
        onInput(logarithmic ? low * (high / low) ** at : low + at * (high - low));
      }}
    />
  );
}

interface EntryProps extends Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "role" | "type" | "list"> {
  label: string;
  value: string;
  /** What it throws is shown under the box, which keeps the text. */
  onCommit(text: string): unknown;
  onType?(text: string): void;
  /** The id of a datalist. */
  suggestions?: string;
}

/** A text box that follows `value` until it is typed in. Enter or leaving commits, and Escape reverts. */
export function Entry({ label, value, onCommit, onType, suggestions, ...rest }: EntryProps) {
  const [draft, setDraft] = useState<{ text: string; typed: boolean }>();
  const [problem, setProblem] = useState("");
  const id = usePageId();
  const reset = () => {
    setDraft(undefined);
    setProblem("");
  };
  const commit = async () => {
    try {
      if (draft?.typed) await onCommit(draft.text);
      reset();
    } catch (error) {
      setProblem(inPlainWords(error, label.replace(/ value$/, "")));
    }
  };
  return (
    <>
      <input
        type="text"
        aria-label={label}
        aria-invalid={problem !== ""}
        aria-describedby={problem ? id : undefined}
        autocomplete="off"
        spellcheck={false}
        value={draft?.text ?? value}
        onFocus={() => setDraft(draft ?? { text: value, typed: false })}
        list={suggestions}
        onInput={({ currentTarget }) => {
          setDraft({ text: currentTarget.value, typed: true });
          onType?.(currentTarget.value);
        }}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Enter") void commit();
          if (event.key !== "Escape" || !draft?.typed) return;
          event.preventDefault();
          reset();
        }}
        {...rest}
      />
      {problem && (
        <p id={id} class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}

interface FileButtonProps {
  children: ComponentChildren;
  accept: string;
  multiple?: boolean;
  onFile(file: File): void;
}

export function FileButton(props: FileButtonProps) {
  return (
    <label class="button file">
      {props.children}
      <input
        type="file"
        accept={props.accept}
        multiple={props.multiple}
        onChange={({ currentTarget }) => {
          for (const file of Array.from(currentTarget.files ?? [])) props.onFile(file);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

/** For a tablist's onKeyDown. */
export function moveAmongTabs(event: KeyboardEvent): void {
  if (!(event.target instanceof Element) || !/^Arrow(Left|Right)$/.test(event.key)) return;
  const next =
    event.key === "ArrowLeft" ? event.target.previousElementSibling : event.target.nextElementSibling;
  if (next instanceof HTMLElement) next.focus();
}
