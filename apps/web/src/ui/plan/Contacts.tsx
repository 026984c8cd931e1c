import { session } from "../../app/current";
import { marksOf, useOpenEvent } from "../../app/event";
import { attempt } from "../../app/session";
import { Section } from "../controls";
import { clockText } from "../format";

/** The contacts of the event in the picture, each a tap away. Nothing while there is no such event. */
export function Contacts() {
  const event = useOpenEvent();
  if (!event) return null;
  return (
    <Section title={event.title}>
      <ul class="plan-list" aria-label="Contacts">
        {marksOf(event).map(({ title, utc, local }) => (
          <li key={title}>
            <button type="button" onClick={() => attempt(session.set({ time: utc }))}>
              <span>{title}</span> <time class="note">{clockText(local).split(" ")[1]}</time>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
