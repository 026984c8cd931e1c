import { Bookmark, Images } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { libraryTab } from "../app/address";
import { useReading } from "../app/current";
import { Phases } from "../ui/camera/Phases";
import { Sites } from "../ui/camera/Sites";
import { Button, Fold } from "../ui/controls";
import { PresetCard } from "../ui/library/Card";
import { includedPictures } from "../ui/library/pictures";
import type { Panel } from "../ui/panel";

const QUICK_SHOTS = ["earthrise", "saturn", "milky-way"];

function Body() {
  const quick = useMemo(() => includedPictures().filter(({ id }) => QUICK_SHOTS.includes(id)), []);
  const hasGround = useReading(({ status }) => status.subject.has_ground);
  return (
    <div class="section">
      <div class="buttons">
        <Button icon={Images} onClick={() => libraryTab.set("included")}>
          Open the library
        </Button>
        <Button icon={Bookmark} onClick={() => libraryTab.set("current")}>
          Save this view
        </Button>
      </div>
      <ul class="cards quick" aria-label="Quick shots">
        {quick.map((preset) => (
          <li key={preset.id}>
            <PresetCard preset={preset} />
          </li>
        ))}
      </ul>
      <Fold title="Compositions">
        <Phases framed />
        {hasGround && <Sites />}
      </Fold>
    </div>
  );
}

export default {
  id: "presets",
  title: "Presets",
  icon: Images,
  order: 15,
  side: "left",
  Body,
} satisfies Panel;
