import { Mic, MicOff, Pause, Play, Route, SendHorizontal, Square } from "lucide-preact";
import { render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Cell, useCell } from "../app/cell";
import { messageOf } from "../engine/engine";
import { Button, IconButton, Row, Section } from "../ui/controls";
import { workspace } from "../ui/workspace";
import { findModel } from "./chat";
import { guide, LONGEST_QUESTION } from "./guide";
import type { Show } from "./show";
import { chosenVoice, pickedVoice, SILENT, voices } from "./voice";
import "../styles/guide.css";

/** Null where none is set, and undefined until that is known. */
const model = new Cell<string | null | undefined>(undefined);

function VoicePicker() {
  useCell(chosenVoice);
  const choices = useCell(voices);
  return (
    <Row label="Voice">
      <select
        aria-label="Voice"
        value={pickedVoice()?.voiceURI ?? SILENT}
        onChange={({ currentTarget }) => chosenVoice.set(currentTarget.value)}
      >
        {choices.map(({ voiceURI, name, localService }) => (
          <option key={voiceURI} value={voiceURI}>
            {localService ? name : `${name} (online)`}
          </option>
        ))}
        <option value={SILENT}>Captions only</option>
      </select>
    </Row>
  );
}

function StartForm({ name }: { name: string }) {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        guide.start("ai");
      }}
    >
      <Row label="Password">
        <input
          type="password"
          aria-label="Password"
          autocomplete="current-password"
          required
          defaultValue={guide.password}
          onInput={({ currentTarget }) => {
            guide.password = currentTarget.value;
          }}
        />
      </Row>
      <Button type="submit" primary icon={Play}>
        Start
      </Button>
      <p class="note">
        The guide and its voice are an AI ({name}), and can be wrong. Once started, it is sent your words and
        a description of the view, with its place and time, but never a picture.
      </p>
    </form>
  );
}

function NoModel() {
  return (
    <>
      <p class="note">
        No AI model is set. To talk with a guide, start Earthshine with any OpenAI-compatible chat endpoint
        that can call tools:
      </p>
      <code class="guide-command">earthshine serve --guide-url URL --guide-model NAME</code>
      <p class="note">Its key, if it needs one, goes in EARTHSHINE_GUIDE_KEY.</p>
    </>
  );
}

function Mute() {
  const { muted, supported } = guide.microphone;
  const isMuted = useCell(muted);
  return (
    <Button
      icon={isMuted ? MicOff : Mic}
      primary={!isMuted}
      disabled={!supported}
      title={
        supported ? "Your browser may send speech to its maker to recognise it" : "This browser cannot listen"
      }
      onClick={() => muted.set(!isMuted)}
    >
      {isMuted ? "Unmute mic" : "Mute mic"}
    </Button>
  );
}

function Transport({ show }: { show: Show }) {
  const state = useCell(guide.state);
  const activity = useCell(show.activity);
  const idle = {
    on: "Ask anything, or ask for a tour",
    yielded: "You have the camera",
    paused: "Paused",
    off: "",
  };
  return (
    <>
      <div class="buttons">
        <Button
          icon={state === "on" ? Pause : Play}
          onClick={() => (state === "on" ? guide.pause() : guide.resume())}
        >
          {state === "on" ? "Pause" : "Resume"}
        </Button>
        <Button icon={Square} onClick={() => guide.end()}>
          End
        </Button>
        {guide.isAi && <Mute />}
      </div>
      <output class="note">{(state === "on" && activity) || idle[state]}</output>
    </>
  );
}

function Captions({ show }: { show: Show }) {
  const captions = useCell(show.captions);
  const log = useRef<HTMLDivElement>(null);
  // To the first words of the last, which may be longer than the log is high.
  useLayoutEffect(() => {
    const [box, last] = [log.current, log.current?.lastElementChild];
    if (box && last) box.scrollBy(0, last.getBoundingClientRect().top - box.getBoundingClientRect().top - 8);
  }, [captions]);
  return (
    <div
      class="guide-captions"
      role="log"
      aria-label="Captions"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
      tabIndex={0}
      ref={log}
      hidden={!captions.length}
    >
      {captions.map(({ who, text }, index) => (
        <p key={index} class={who}>
          {text}
        </p>
      ))}
    </div>
  );
}

function Question() {
  const [text, setText] = useState("");
  return (
    <form
      class="guide-question"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) guide.ask(text.trim());
        setText("");
      }}
    >
      <input
        type="text"
        aria-label="Question"
        placeholder="Show me Jupiter's moons"
        autocomplete="off"
        maxLength={LONGEST_QUESTION}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <IconButton type="submit" icon={SendHorizontal} label="Ask" />
    </form>
  );
}

export function GuidePanel() {
  const name = useCell(model);
  const off = useCell(guide.state) === "off";
  const problem = useCell(guide.problem);
  const show = useCell(guide.show);
  useEffect(() => {
    if (model.value) return;
    findModel()
      .catch((error) => guide.problem.set(messageOf(error)))
      .then((found) => model.set(found ?? null));
  }, []);
  const alert = problem && (
    <p class="problem" role="alert">
      {problem}
    </p>
  );
  if (off || !show)
    return (
      <>
        <Section title="Ask a guide">
          <VoicePicker />
          {name === null ? <NoModel /> : name && <StartForm name={name} />}
          {alert}
        </Section>
        <Section title="Plain tour" aside={<span class="badge">Not an AI</span>}>
          <p class="note">Visits this star and its worlds, and reads from their records.</p>
          <Button icon={Route} onClick={() => guide.start("plain")}>
            Tour this system
          </Button>
        </Section>
      </>
    );
  return (
    <>
      <Section
        title={guide.isAi ? "Your guide" : "Plain tour"}
        aside={<span class="badge">{guide.isAi ? "An AI, with an AI's voice" : "Not an AI"}</span>}
      >
        <Transport show={show} />
        {alert}
      </Section>
      <Captions show={show} />
      {guide.isAi && <Question />}
    </>
  );
}

/** Over the sky while the panel is out of sight, so that a live microphone is never hidden. */
function Subtitle({ show }: { show: Show }) {
  const sentence = useCell(show.voice.sentence);
  const problem = useCell(guide.problem);
  const listening = !useCell(guide.microphone.muted) && guide.state.value !== "paused";
  if (!sentence && !problem && !listening) return null;
  return (
    <button
      type="button"
      class="guide-subtitle"
      title="Open the guide"
      onClick={() => workspace.open("guide")}
    >
      {listening && <Mic size={14} aria-label="The microphone is on" />}
      {problem || sentence}
    </button>
  );
}

function Subtitles() {
  const show = useCell(guide.show);
  const hidden = useCell(workspace.showing).includes("guide");
  return useCell(guide.state) !== "off" && show && !hidden ? <Subtitle show={show} /> : null;
}

const layer = document.createElement("div");
document.querySelector("main")?.append(layer);
render(<Subtitles />, layer);
