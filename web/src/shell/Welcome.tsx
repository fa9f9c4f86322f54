// What a newcomer sees over the first answer. A dice question keeps its box there too.

import { gallery } from "../keeping/opening";
import { note } from "../keeping/notes";
import { prefer, preferences } from "../keeping/preferences";
import { current } from "../keeping/session";
import { IconButton } from "../ui/Icon";
import { DiceBox } from "./DiceBox";
import { dialog } from "./view";

export function Welcome() {
  const { origin, id } = current.value;
  if (origin === "own" && id === null && note("dice") !== undefined) return <DiceBox />;
  if (preferences.value.welcomed === "yes") return null;
  return (
    <div class="welcome">
      <p>
        <strong>The odds of your command rule.</strong> Move a slider and watch them change.
      </p>
      <IconButton
        icon="close"
        label="Hide the welcome"
        onClick={() => prefer({ welcomed: "yes" })}
      />
      <div class="welcome-ways">
        <button onClick={() => (dialog.value = "rules")}>
          Browse {gallery.value.length} rules
        </button>
        <DiceBox />
      </div>
    </div>
  );
}
