import type { Picture } from "@engine/commands";
import { Braces, Download, Link, RefreshCw } from "lucide-preact";
import { useState } from "preact/hooks";
import { libraryTab } from "../../app/address";
import { useCell } from "../../app/cell";
import { session, useSession } from "../../app/current";
import { copyText, saveJson } from "../../app/files";
import { library } from "../../app/library";
import { complain, tell } from "../../app/notices";
import { downloadPhotograph, photographer } from "../../app/photograph";
import { attempt } from "../../app/session";
import { Button, Row, Section, Segments, Switch } from "../controls";
import { clockText } from "../format";
import { Thumbnail } from "./Card";
import { copyLink, currentPicture, pictureJson, type Report, relabelled } from "./pictures";

const SIZES = [
  ["1920x1080", "HD"],
  ["3840x2160", "4K"],
  ["7680x4320", "8K"],
] as const;
const FORMATS = [
  ["png", "PNG"],
  ["jpg", "JPEG"],
] as const;

function capture() {
  const { subject, utc } = session.status;
  const name = String(session.values.label) || `${subject.name}, ${clockText(utc).split(" ")[0]}`;
  return { picture: currentPicture(), link: session.link(), name };
}

/** A named camera's picture has its sensor's shape, and its pixels where they are known. */
function sensorSize(): string {
  const aspect = Number(session.values["sensor.aspect"]);
  const rows = Number(session.values["sensor.rows"]) || 2160;
  return aspect ? `${Math.round(rows * aspect)}x${rows}` : "3840x2160";
}

function Photograph({ named, report }: { named(): Promise<Picture>; report: Report }) {
  const [size, setSize] = useState(sensorSize);
  const [format, setFormat] = useState("png");
  const worker = useCell(photographer);
  const metadata = Boolean(useSession().values.metadata);
  const take = async () => {
    const done = "The photograph is in your downloads.";
    const taking = downloadPhotograph(await named(), size, format);
    // With the library closed there is nowhere else to say how it ended.
    taking.then(
      () => libraryTab.value || tell(done),
      (error) => libraryTab.value || complain(error),
    );
    await taking;
    return done;
  };
  return (
    <Section title="Photograph">
      <Row label="Size">
        <Segments label="Usual sizes" options={SIZES} value={size} onChange={setSize} />
        <input
          type="text"
          aria-label="Size in pixels"
          value={size}
          onInput={(event) => setSize(event.currentTarget.value)}
        />
      </Row>
      <Row label="Format">
        <Segments label="Format" options={FORMATS} value={format} onChange={setFormat} />
      </Row>
      <Switch label="Metadata" checked={metadata} onChange={(on) => attempt(session.set({ metadata: on }))} />
      <p class="note">
        {metadata
          ? "The file holds its place and time, in a link that takes the picture again."
          : "The file holds no link, place or time."}
      </p>
      {worker ? (
        <Button onClick={() => worker.close()}>Rendering… Stop</Button>
      ) : (
        <Button icon={Download} onClick={() => report(take)}>
          Download the photograph
        </Button>
      )}
    </Section>
  );
}

export function Current({ report }: { report: Report }) {
  const [shot, setShot] = useState(capture);
  const named = () => relabelled(shot.picture, shot.name);
  const save = async () => {
    const picture = await named();
    const added = library.add([picture], "save");
    libraryTab.set("saved");
    if (library.trouble.value) return undefined;
    return added ? `Saved “${picture.label}”.` : "That picture is already saved.";
  };
  const copyJson = async () =>
    (await copyText(pictureJson((await named()).picture))) ? "The JSON is on the clipboard." : undefined;
  const downloadJson = async () => void saveJson(shot.name, pictureJson((await named()).picture));
  return (
    <div class="dialog-body current">
      <div class="section">
        <Thumbnail link={shot.link} />
        <Button icon={RefreshCw} onClick={() => setShot(capture)}>
          Recapture
        </Button>
      </div>
      <div>
        <Section title="Save in this browser">
          <form
            class="row"
            onSubmit={(event) => {
              event.preventDefault();
              void report(save);
            }}
          >
            <input
              type="text"
              aria-label="Name"
              value={shot.name}
              onInput={(event) => setShot({ ...shot, name: event.currentTarget.value })}
            />
            <button type="submit" class="button primary fixed">
              Save
            </button>
          </form>
        </Section>
        <Section title="Share">
          <div class="buttons">
            <Button icon={Link} onClick={() => report(async () => copyLink(await named()))}>
              Copy link
            </Button>
            <Button icon={Braces} onClick={() => report(copyJson)}>
              Copy JSON
            </Button>
            <Button icon={Download} onClick={() => report(downloadJson)}>
              JSON file
            </Button>
          </div>
        </Section>
        <Photograph named={named} report={report} />
      </div>
    </div>
  );
}
