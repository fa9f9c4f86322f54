// The small form that each kind of result has in place of the command line's flags.

import { setNote } from "../keeping/notes";
import { Choose } from "../ui/Choose";
import { Icon } from "../ui/Icon";
import { Box, PickOne, PickSome, Rows } from "./pickers";
import * as studies from "./studies";
import { RELATIONS, measures, otherRules, variables, variants, type Command } from "./studies";

function Cases({ command }: { command: Command }) {
  return (
    <>
      {variants().length > 1 && (
        <PickSome
          label="Variants"
          note={`${command}.variants`}
          options={variants()}
          chosen={studies.pickedVariants(command)}
          none={command === "roll" ? "Baseline" : "All"}
        />
      )}
      {studies.sides().length > 1 && (
        <PickSome label="Sides" note={`${command}.sides`} options={studies.sides()} none="All" />
      )}
    </>
  );
}

function Show({ command }: { command: Command }) {
  const options = measures().filter(({ kind }) => kind !== "word");
  return <PickSome label="Questions" note={`${command}.show`} options={options} none="The usual" />;
}

function Vary({ command }: { command: Command }) {
  return (
    <Rows
      label="Vary"
      noun="setting"
      note={`${command}.vary`}
      rows={studies.varied(command)}
      options={variables()}
      start={(path) => [path, variables().find(({ name }) => name === path)?.values ?? ""]}
      rest={([path = "", values], replace, label) => (
        <Box
          label={`${label}: values`}
          value={values}
          example="1..6 or 2, 3, 5"
          onType={(typed) => replace([path, typed])}
        />
      )}
    />
  );
}

function Wishes() {
  const find = (name: string) => measures().find((measure) => measure.name === name);
  const varied = studies.varied("tune").map(([path]) => path);
  const example = (name: string, relation: string) => {
    const inPercent = ["chance", "percent"].includes(find(name)?.kind ?? "");
    if (relation === "in") return inPercent ? "20%..40%" : "2..4";
    return inPercent ? "such as 25%" : "such as 3";
  };
  return (
    <Rows
      label="I want"
      noun="wish"
      note="tune.want"
      rows={studies.wishes()}
      options={[
        ...measures().filter(({ kind }) => kind !== "word"),
        ...variables().filter(({ path }) => varied.includes(path) && !find(path)),
      ]}
      start={(name) => [name, find(name)?.better === "higher" ? "highest" : "lowest", ""]}
      rest={([name = "", relation = "", target = ""], replace, label) => (
        <>
          <Choose
            label={`${label}: how`}
            bare
            options={RELATIONS}
            chosen={relation}
            onChoose={(chosen) => replace([name, chosen, target])}
          />
          {RELATIONS.find((known) => known.name === relation)?.hasTarget && (
            <Box
              label={`${label}: target`}
              value={target}
              example={example(name, relation)}
              onType={(typed) => replace([name, relation, typed])}
            />
          )}
        </>
      )}
    />
  );
}

function Seen() {
  const options = measures().filter(({ kind }) => ["chance", "number", "word"].includes(kind));
  const example = (name: string) => {
    const { kind, per } = options.find((known) => known.name === name) ?? {};
    if (kind === "word") return per === "turn" ? "a word for each turn" : "a word";
    if (kind === "chance") return per === "turn" ? "yes, no, no, yes" : "yes or no";
    return per === "turn" ? "1, 2, 5, 3" : "a number";
  };
  const isYesNo = (name: string) =>
    options.some((known) => known.name === name && known.per === "game" && known.kind === "chance");
  const rows = studies.seen();
  const isOfTurn = ([name]: string[]) =>
    options.some((known) => known.name === name && known.per === "turn");
  return (
    <>
      <Rows
        label="In my game"
        noun="fact"
        note="luck.seen"
        rows={rows}
        options={options.map((one) =>
          one.per === "turn" ? { ...one, label: `${one.label} (each turn)` } : one,
        )}
        start={(name) => [name, isYesNo(name) ? "yes" : ""]}
        rest={([name = "", value], replace, label) => (
          <Box
            label={`${label}: value`}
            value={value}
            example={example(name)}
            onType={(typed) => replace([name, typed])}
          />
        )}
      />
      {rows.some(isOfTurn) && (
        <p class="hint">
          Give a value for each turn that you played, with commas between them. One number alone is
          the total of a whole game.
        </p>
      )}
    </>
  );
}

function Compare() {
  const options = studies.yardsticks();
  return (
    <>
      <Show command="compare" />
      <Cases command="compare" />
      <PickSome label="Other rules" note="compare.rules" options={otherRules()} none="None" />
      {options.length > 1 && (
        <PickOne label="Against" note="compare.against" options={options} none="The first" />
      )}
    </>
  );
}

export function StudyForm({ command }: { command: Exclude<Command, "run"> }) {
  return (
    <div class="study-form">
      {command === "compare" && <Compare />}
      {(command === "sweep" || command === "tune") && <Vary command={command} />}
      {command === "sweep" && <Show command={command} />}
      {command === "tune" && (
        <>
          <Wishes />
          <PickOne
            label="To feel like"
            note="tune.like"
            options={otherRules()}
            none="No other rule"
          />
        </>
      )}
      {command === "luck" && <Seen />}
      {command !== "compare" && <Cases command={command} />}
      {command === "roll" && (
        <div class="buttons">
          <button class="primary" onClick={() => setNote("roll.seed", `${studies.rollSeed() + 1}`)}>
            <Icon name="die" />
            Roll another game
          </button>
          <span class="hint">Game {studies.rollSeed()}</span>
        </div>
      )}
    </div>
  );
}
