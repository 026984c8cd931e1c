import type { SurveyReport, SurveyRow } from "@engine/commands";
import { messageOf } from "../engine/engine";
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

/** Each worker takes every nth system. They go in step, so that what is listed is always the nearest. */
async function sweep(team: EngineWorker[], clauses: object): Promise<void> {
  await Promise.all(
    team.map((worker, part) =>
      worker.ask("survey_begin", { clauses: { ...clauses, part, parts: team.length } }),
    ),
  );
  let parts: SurveyReport[] = [];
  do {
    parts = await Promise.all(
      team.map(async (worker, part) => {
        const known = parts[part]?.nearest ?? [];
        const step = await worker.ask("survey_step", { systems: SYSTEMS_A_STEP, first_row: known.length });
        return { ...step, nearest: [...known, ...step.nearest] };
      }),
    );
    survey.set({ ...combined(parts), running: true });
  } while (!survey.value?.complete);
}

export function startSurvey(clauses: object): void {
  stopSurvey();
  const length = Math.max(2, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
  workers = Array.from({ length }, () => new EngineWorker({ ground: false }));
  survey.set({ ...combined([]), complete: false, running: true });
  sweep(workers, clauses).then(
    () => stopSurvey(),
    (error) => error instanceof DOMException || stopSurvey(messageOf(error)),
  );
}
