import type { RecordRow } from "@engine/commands";
import { Info } from "lucide-preact";
import { useCell } from "../app/cell";
import { session, useAnswer, useReading } from "../app/current";
import { Section } from "../ui/controls";
import type { Panel } from "../ui/panel";

function Fact({ row, projected }: { row: RecordRow; projected: boolean }) {
  const { label, text, basis, reason } = row;
  const usual = basis === (projected ? "projected" : "measured");
  return (
    <div class={reason ? "no-data" : undefined}>
      <dt>{label}</dt>
      <dd>
        {!reason && !usual && <span class="basis">{basis} </span>}
        {reason ? "no data" : text}
      </dd>
      {reason && <dd class="reason">{reason}</dd>}
    </div>
  );
}

function Body() {
  const subject = useReading(({ status }) => status.subject.address);
  const utc = useReading(({ status }) => status.utc);
  const selected = String(useReading(({ values }) => values.selection));
  const address = (useCell(session.selecting) && selected) || subject;
  const { value: record, problem } = useAnswer("record", { address }, [utc]);
  if (!record) return <p class={problem ? "empty problem" : "empty"}>{problem ?? "Loading…"}</p>;
  return (
    <>
      <div class="section heading">
        <h2>{record.name}</h2>
        <p>
          {record.summary}
          {record.projected && <span class="badge">Projected</span>}
          {record.discovered && <span class="badge">Discovered</span>}
        </p>
        {record.names.length > 0 && <p class="note">{record.names.join(" · ")}</p>}
        <p class="address">
          <code>{record.address}</code>
          {record.no_data > 0 && <span>{record.no_data} with no data</span>}
        </p>
      </div>
      {record.groups.map(({ title, rows }) => (
        <Section key={title} title={title}>
          <dl class="readings record">
            {rows.map((row) => (
              <Fact key={row.key} row={row} projected={record.projected} />
            ))}
          </dl>
        </Section>
      ))}
    </>
  );
}

export default { id: "object", title: "Object", icon: Info, order: 20, side: "right", Body } satisfies Panel;
