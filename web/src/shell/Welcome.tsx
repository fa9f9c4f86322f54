// What a newcomer sees over the first answer. A dice question keeps its box there too.

import { diceQuestions, gallery } from "../keeping/opening";
import { prefer, preferences } from "../keeping/preferences";
import { editedVariant } from "../results/studies";
import { IconButton } from "../ui/Icon";
import { narrow } from "../ui/theme";
import { DiceBox } from "./DiceBox";
import { dialog } from "./view";

export function Welcome() {
  if (diceQuestions() !== undefined) return <DiceBox answered />;
  if (preferences.value.welcomed === "yes" || editedVariant() !== undefined) return null;
  const showRules = () => (dialog.value = "rules");
  const browse = <button onClick={showRules}>Browse {gallery.value.length} rules</button>;
  const hide = (
    <IconButton icon="close" label="Hide the welcome" onClick={() => prefer({ welcomed: "yes" })} />
  );
  // A phone keeps its room for the answer. The dice box heads the dialog of rules.
  if (narrow.value) {
    return (
      <div class="welcome brief">
        {browse}
        <button onClick={showRules}>Ask the dice</button>
        {hide}
      </div>
    );
  }
  return (
    <div class="welcome">
      <p>
        <strong>The odds of your command rule.</strong> Move a slider and watch them change.
      </p>
      {hide}
      <div class="welcome-ways">
        {browse}
        <DiceBox />
      </div>
    </div>
  );
}
