import type { Picture } from "@engine/commands";
import { shareableLink } from "../../app/address";
import { session } from "../../app/current";
import { copyText } from "../../app/files";

/** Runs something for the library, which shows what it returns or throws. */
export type Report = (work: () => string | undefined | Promise<string | undefined>) => Promise<void>;

export const includedPictures = (): Picture[] => session.engine.call("presets");

/** The engine checks all of them, or refuses the whole text. */
export const readPictures = (text: string): Promise<Picture[]> =>
  session.engine.ask("read_library", { text });

export async function relabelled(picture: object, label: string): Promise<Picture> {
  const [read] = await readPictures(JSON.stringify({ ...picture, label: label.trim() || "Untitled" }));
  return read as Picture;
}

export const currentPicture = (): object => session.engine.call("picture");

export const pictureJson = (picture: object): string => `${JSON.stringify(picture, null, 2)}\n`;

export const libraryJson = (pictures: Picture[]): string =>
  pictureJson(pictures.map(({ picture }) => picture));

export async function copyLink({ link }: Picture): Promise<string | undefined> {
  return (await copyText(shareableLink(link))) ? "The link is on the clipboard." : undefined;
}
