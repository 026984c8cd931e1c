import type { Match } from "@engine/commands";
import { Search } from "lucide-preact";
import { useState } from "preact/hooks";
import { session, useAnswer } from "../app/current";
import { inPlainWords } from "../app/notices";
import type { Arguments } from "../engine/engine";
import { usePageId } from "./page-id";

/** The name that fitted, with the characters that did lit. */
function Lit({ match: { matched, marks } }: { match: Match }) {
  const letters = [...matched];
  const text = (start?: number, end?: number) => letters.slice(start, end).join("");
  return (
    <>
      {marks.map(([start, end], at) => [
        text(marks[at - 1]?.[1], start),
        <mark key={start}>{text(start, end)}</mark>,
      ])}
      {text(marks.at(-1)?.[1])}
    </>
  );
}

function MatchText({ match }: { match: Match }) {
  const known = match.name.startsWith(match.matched);
  return (
    <>
      <span>
        {!known && `${match.name} · `}
        <Lit match={match} />
        {known && match.name.slice(match.matched.length)}
      </span>
      <span class="note">{[match.kind.replaceAll("_", " "), match.detail].filter(Boolean).join(" · ")}</span>
    </>
  );
}

interface Props {
  id?: string;
  label: string;
  placeholder: string;
  among: Arguments<"search">["among"];
  /** Takes the chosen match, or the bare text if nothing matches. What it throws is shown under the box. */
  onChoose(choice: Match | string): Promise<void>;
}

const MOST_MATCHES = 8;

/** A search box with the engine's ranked matches under it. */
export function Finder({ id, label, placeholder, among, onChoose }: Props) {
  const [text, setText] = useState("");
  const [chosen, setChosen] = useState(0);
  const [focused, setFocused] = useState(false);
  const [refusal, setRefusal] = useState("");
  const list = usePageId();
  const question = { text, among, most: MOST_MATCHES };
  const { value: matches = [], waiting, problem } = useAnswer(text.trim() ? "search" : undefined, question);
  const open = focused && text.trim() !== "";
  const type = (typed: string) => {
    setText(typed);
    setChosen(0);
    setRefusal("");
  };
  const choose = (choice: Match | string) =>
    onChoose(choice).then(
      () => type(""),
      (error) => error instanceof DOMException || setRefusal(inPlainWords(error)),
    );
  const enter = async () => {
    const found = waiting ? await session.engine.ask("search", question).catch(() => []) : matches;
    await choose(found[waiting ? 0 : chosen] ?? text);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (step !== undefined) setChosen((chosen + step) % matches.length || 0);
    else if (event.key === "Enter" && open) void enter();
    else if (event.key === "Escape" && text) type("");
    else if (event.key === "Escape") (event.target as HTMLElement).blur();
    else return;
    event.preventDefault();
  };
  const trouble = refusal || problem;
  return (
    <div class="finder">
      <Search size={14} aria-hidden />
      <input
        id={id}
        type="search"
        role="combobox"
        aria-label={label}
        aria-expanded={open && matches.length > 0}
        aria-controls={list}
        aria-activedescendant={open && matches[chosen] ? `${list}-${chosen}` : undefined}
        placeholder={placeholder}
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="go"
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
      />
      <div class="matches" hidden={!open}>
        <div id={list} role="listbox" aria-label="Matches" hidden={!matches.length}>
          {matches.map((match, at) => (
            <button
              key={match.site ?? match.address}
              id={`${list}-${at}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={at === chosen}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => choose(match)}
            >
              <MatchText match={match} />
            </button>
          ))}
        </div>
        {(trouble || !matches.length) && (
          <p class={trouble ? "problem" : "note"} role="status">
            {trouble || (waiting ? "Searching…" : "No such name. Press Enter to try it as typed.")}
          </p>
        )}
      </div>
    </div>
  );
}
