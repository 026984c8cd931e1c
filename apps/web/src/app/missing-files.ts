import { missingFiles, without } from "../engine/attachments";
import { dismiss, offer } from "./notices";
import { attempt, type Session } from "./session";

const WHERE = {
  skybox: "Choose it under Environment.",
  second_skybox: "Choose it under Environment.",
  cube: "Choose it under Camera.",
  horizon: "Choose it under Plan, in Place.",
  dem: "Choose it under Environment, in Landscape.",
  ephemeris: "Only the command line reads ephemerides.",
  orbits: "Choose it under Plan, in Satellites and comets.",
  satellites: "Choose it under Plan, in Satellites and comets.",
};

/** Keeps a notice up while the picture needs a user's file that is not here. */
export function reportMissingFiles(session: Session): void {
  let told = "";
  session.changed.listen(() => {
    const missing = missingFiles(session.engine, session.values);
    const text = missing
      .map(
        ({ kind, names }) =>
          `This picture was taken with ${names}, which is missing or differs here, so it does not look the same. ${WHERE[kind]}`,
      )
      .join(" ");
    if (text === told) return;
    told = text;
    if (!text) return dismiss("files");
    offer(text, "files", { label: "Go on without", run: () => attempt(session.set(without(missing))) });
  });
}
