import { Search } from "lucide-preact";
import { session } from "../app/current";
import { attempt } from "../app/session";

export function NameBox() {
  const fly = async (box: HTMLInputElement) => {
    await session.flyTo(box.value);
    box.value = "";
    session.stage.canvas.focus();
  };
  return (
    <div class="finder">
      <Search size={14} aria-hidden />
      <input
        id="name-box"
        type="search"
        aria-label="Fly to"
        placeholder="Fly to…"
        autocomplete="off"
        onKeyDown={({ key, currentTarget }) => key === "Enter" && attempt(fly(currentTarget))}
      />
    </div>
  );
}
