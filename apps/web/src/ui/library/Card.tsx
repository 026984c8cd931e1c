import type { Picture } from "@engine/commands";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useSignal } from "../../app/cell";
import { session } from "../../app/current";
import { attempt } from "../../app/session";
import { siteRoot } from "../../app/site";
import { thumbnailMade, thumbnailOf, wantThumbnail } from "../../app/thumbnails";

/** Rendered when it first scrolls into view. */
export function Thumbnail({ link }: { link: string }) {
  const frame = useRef<HTMLSpanElement>(null);
  useSignal(thumbnailMade);
  useEffect(() => {
    let withdraw = () => {};
    const watcher = new IntersectionObserver((entries) => {
      withdraw();
      if (entries.at(-1)?.isIntersecting) withdraw = wantThumbnail(link);
    });
    if (frame.current) watcher.observe(frame.current);
    return () => {
      watcher.disconnect();
      withdraw();
    };
  }, [link]);
  const source = thumbnailOf(link);
  return (
    <span ref={frame} class="thumbnail">
      {source && <img src={source} alt="" />}
    </span>
  );
}

export function Card({
  link,
  label,
  children,
}: Pick<Picture, "link" | "label"> & { children: ComponentChildren }) {
  return (
    <button type="button" class="card" title={label} onClick={() => attempt(session.open({ link }))}>
      {children}
      <span class="caption">{label}</span>
    </button>
  );
}

/** The build renders the included pictures' thumbnails. */
export function PresetCard({ preset }: { preset: Picture }) {
  return (
    <Card link={`?preset=${preset.id}`} label={preset.label}>
      <span class="thumbnail">
        <img src={new URL(`presets/${preset.id}.jpg`, siteRoot).href} alt="" loading="lazy" />
      </span>
    </Card>
  );
}
