import "./styles/controls.css";
import "./styles/interface.css";
import "./styles/panels.css";
import "./styles/plan.css";
import "./styles/watch.css";
import "./styles/clock.css";
import "./styles/phone.css";
import { render } from "preact";
import { Address } from "./app/address";
import { watchForBlankFrames } from "./app/blank-frame";
import { listenForInput } from "./app/commands";
import { beginSession } from "./app/current";
import { matchDisplay } from "./app/display";
import { acceptDroppedPhotographs } from "./app/equipment";
import { askOwnServer, beginLandscape } from "./app/landscape";
import { rememberLayers } from "./app/layers";
import { reportMissingFiles } from "./app/missing-files";
import { complain, dismiss, tell } from "./app/notices";
import { redLight } from "./app/preferences";
import { Session } from "./app/session";
import { packFolder, siteRoot } from "./app/site";
import { Engine, messageOf } from "./engine/engine";
import { openContext } from "./engine/graphics";
import { App } from "./ui/App";
import { Viewport } from "./viewport/viewport";
import { startDecoder } from "./worker/decoder";
import { PatchMaker } from "./worker/patch-maker";

function element<Kind extends HTMLElement>(selector: string): Kind {
  return document.querySelector(selector) as Kind;
}

function reportTroubles({ engine: { host }, viewport }: Session): void {
  host.warned.listen((message) => tell(message, "warning"));
  viewport.troubled.listen((trouble) => (trouble ? complain(trouble, "graphics") : dismiss("graphics")));
}

async function prepareForOffline({ host }: Engine): Promise<void> {
  if (!(await navigator.serviceWorker.register(new URL("service-worker.js", siteRoot)))) return;
  await navigator.serviceWorker.ready;
  while (host.busy) await host.progressed.next();
  if (!(navigator as { connection?: { saveData: boolean } }).connection?.saveData)
    await host.downloads.keepForOffline();
  performance.mark("ready for offline");
}

async function start(): Promise<void> {
  // The library's route is one folder down, where a relative address would be wrong.
  for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel*=icon], link[rel=manifest]"))
    link.setAttribute("href", link.href);
  const redden = () => document.body.classList.toggle("red", redLight.value);
  redden();
  redLight.listen(redden);
  const canvas = element<HTMLCanvasElement>("#sky");
  const gl = openContext(canvas);
  const server = askOwnServer();
  const engine = await Engine.load(
    packFolder,
    (share) => {
      element<HTMLProgressElement>("#splash progress").value = share;
    },
    startDecoder(),
  );
  const session = new Session(engine, await Viewport.open(canvas, gl, engine, new PatchMaker(engine)));
  beginSession(session);
  reportTroubles(session);
  reportMissingFiles(session);
  matchDisplay(session);
  beginLandscape(session, await server);
  await rememberLayers(session);
  await new Address(session).start();
  session.viewport.start();
  render(<App />, element("#interface"));
  listenForInput();
  acceptDroppedPhotographs();
  watchForBlankFrames();
  await session.viewport.drawn.next();
  performance.mark("first picture");
  element("#splash").className = "done";
  // Where this fails, as it does on plain HTTP, the page only does not work offline.
  prepareForOffline(engine).catch(() => {});
}

start().catch((error) => {
  element("#splash progress").hidden = true;
  element("#splash p").textContent = messageOf(error);
  element("#splash button").hidden = false;
  element("#splash button").onclick = () => location.reload();
});
