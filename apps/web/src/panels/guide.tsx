import { MessageCircle } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Panel } from "../ui/panel";

/** The guide's own code is fetched only when the panel opens. */
function Body() {
  const [loaded, setLoaded] = useState<{ GuidePanel: ComponentType } | "failed">();
  useEffect(() => void import("../guide/GuidePanel").then(setLoaded, () => setLoaded("failed")), []);
  if (loaded === "failed")
    throw new Error("The guide could not be downloaded. Check the connection and reload");
  return loaded ? <loaded.GuidePanel /> : null;
}

export default {
  id: "guide",
  title: "Guide",
  icon: MessageCircle,
  order: 80,
  side: "right",
  Body,
} satisfies Panel;
