import { messageOf } from "../engine/engine";
import type { SurveyReport, SurveyRow } from "../engine/types";
import { EngineWorker } from "../worker/client";
import { Cell } from "./cell";

const MOST_ROWS = 1000;
const MOST_WORKERS = 4;
const SYSTEMS_A_STEP = 2000;

export interface Survey extends SurveyReport {
  running: boolean;
  problem?: string;
}

/** The last one, which outlives the dialog so that one find after another can be visited. */
export const survey = new Cell<Survey | undefined>(undefined);

let workers: EngineWorker[] = [];

export function stopSurvey(problem?: string): void {
  for (const worker of workers) worker.close();
  workers = [];
  if (survey.value?.running) survey.set({ ...survey.value, running: false, problem });
}

function combined(parts: SurveyReport[]): SurveyReport {
  const sum = (key: "total" | "systems" | "matches") => parts.reduce((all, part) => all + part[key], 0);
  const byDistance = (a: SurveyRow, b: SurveyRow) => a.distance_ly - b.distance_ly;
  return {
    total: sum("total"),
    systems: sum("systems"),
    matches: sum("matches"),
    complete: parts.every(({ complete }) => complete),
    nearest: parts
      .flatMap(({ nearest }) => nearest)
      .sort(byDistance)
      .slice(0, MOST_ROWS),
  };
}

/** Each worker takes every nth system, the nearest first. */
export function startSurvey(clauses: object): void {
  stopSurvey();
  const count = Math.max(2, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
  workers = Array.from({ length: count }, () => new EngineWorker());
  const parts = workers.map(
    (): SurveyReport => ({ total: 0, systems: 0, matches: 0, complete: false, nearest: [] }),
  );
  const report = () => survey.set({ ...combined(parts), running: true });
  const sweep = async (worker: EngineWorker, part: number) => {
    await worker.run("ask", { verb: "survey_begin", values: { ...clauses, part, parts: count } });
    for (let found = parts[part]; found && !found.complete; found = parts[part]) {
      const values = { systems: SYSTEMS_A_STEP, first_row: found.nearest.length };
      const next = (await worker.run("ask", { verb: "survey_step", values })) as SurveyReport;
      parts[part] = { ...next, nearest: [...found.nearest, ...next.nearest] };
      report();
    }
  };
  report();
  Promise.all(workers.map(sweep)).then(
    () => stopSurvey(),
    (error) => error instanceof DOMException || stopSurvey(messageOf(error)),
  );
}
