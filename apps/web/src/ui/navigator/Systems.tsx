import type { NavigatorRow } from "@engine/commands";
import { ChevronRight } from "lucide-preact";
import { session } from "../../app/current";
import { attempt } from "../../app/session";
import { grouped } from "../format";
import { WindowedList } from "../WindowedList";

const INDENT_PX = 13;

interface Props {
  rows: NavigatorRow[];
  /** The address of the camera's subject. */
  subject: string;
  onFold(address: string): void;
}

export function Systems({ rows, subject, onFold }: Props) {
  const reveal = rows.findIndex(({ address }) => address === subject);
  return (
    <WindowedList label="Systems" items={rows} reveal={reveal} revealKey={subject}>
      {({ name, address, kind, depth, expandable, expanded, colour, distance_ly, projected, discovered }) => (
        <div
          class={address === subject ? "line current-line" : "line"}
          style={{ paddingLeft: depth * INDENT_PX }}
        >
          {expandable ? (
            <button
              type="button"
              class="twist"
              aria-label={`Bodies of ${name}`}
              aria-expanded={expanded}
              onClick={() => onFold(address)}
            >
              <ChevronRight size={13} aria-hidden />
            </button>
          ) : (
            <span class="twist" />
          )}
          <button
            type="button"
            class="go"
            aria-current={address === subject}
            onClick={() => attempt(session.flyTo(address))}
          >
            {colour && <i style={{ background: colour }} />}
            <span class={kind}>{name}</span>
            {projected && <span class="note">projected</span>}
            {discovered && <span class="note">discovered</span>}
            <span class="note end">{distance_ly ? `${grouped(distance_ly)} ly` : kind}</span>
          </button>
        </div>
      )}
    </WindowedList>
  );
}
