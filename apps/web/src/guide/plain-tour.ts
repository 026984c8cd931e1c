import type { TourStop } from "@engine/commands";
import type { Engine } from "../engine/engine";
import type { Performer, Show } from "./show";
import { sleep } from "./waiting";

/** The stops and their words come from the engine's records. Nothing is sent anywhere. */
export class PlainTour implements Performer {
  #stops: TourStop[] | undefined;

  constructor(
    private readonly show: Show,
    private readonly engine: Engine,
  ) {}

  async perform(aborted: AbortSignal): Promise<"over"> {
    const { camera, voice, activity } = this.show;
    const signal = camera.whileHeld(aborted);
    this.#stops ??= await this.engine.ask("plain_tour", {}, signal);
    for (let stop = this.#stops[0]; stop; stop = this.#stops[0]) {
      activity.set(`Travelling to ${stop.name}`);
      await camera.travel("go_to", { name: stop.address }, signal);
      activity.set(`At ${stop.name}, with ${this.#stops.length - 1} more to come`);
      this.show.say(stop.words);
      voice.flush();
      await camera.drift("orbit", { degrees: 25, seconds: 25 }, signal);
      await voice.finished(signal);
      this.#stops.shift();
      await sleep(stop.linger_s, signal);
    }
    return "over";
  }
}
