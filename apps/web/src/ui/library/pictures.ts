import { shareableLink } from "../../app/address";
import { session } from "../../app/current";
import { copyText } from "../../app/files";
import type { Picture } from "../../engine/types";

/** Runs something for the library, which shows what it returns or throws. */
export type Report = (work: () => string | undefined | Promise<string | undefined>) => Promise<void>;

export const includedPictures = (): Picture[] => session.engine.call<Picture[]>("presets");

/** The engine checks all of them, or refuses the whole text. */
export const readPictures = (text: string): Promise<Picture[]> =>
  session.engine.ask("read_library", { text });

export async function relabelled(picture: object, label: string): Promise<Picture> {
  const [read] = await readPictures(JSON.stringify({ ...picture, label: label.trim() || "Untitled" }));
  return read as Picture;
}

export const currentPicture = (): object => JSON.parse(session.engine.call<string>("json"));

export const pictureJson = (picture: object): string => `${JSON.stringify(picture, null, 2)}\n`;

export const libraryJson = (pictures: Picture[]): string =>
  pictureJson(pictures.map(({ picture }) => picture));

export async function copyLink({ link }: Picture): Promise<string | undefined> {
  return (await copyText(shareableLink(link))) ? "The link is on the clipboard." : undefined;
}
