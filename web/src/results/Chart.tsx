// One chart, with the means to save, copy and retitle it, and to read its figures.

import { useState } from "preact/hooks";
import type { Report } from "../engine/report";
import { note, setNote } from "../keeping/notes";
import { pictureSize, preferences } from "../keeping/preferences";
import type { ChartInfo } from "../protocol";
import { copy, download, toBlob } from "../sharing/save";
import { Icon } from "../ui/Icon";
import { complain, messageOf } from "../ui/notices";
import { clip } from "../ui/Prose";
import { useReply } from "../ui/useReply";
import { FigureTable } from "./FigureTable";
import { Glosses } from "./Findings";
import { stale } from "./live";
import { usePicture } from "./picture";

interface Props {
  report: Report;
  index: number;
  info: ChartInfo;
  /** Leaves out the buttons. */
  bare?: boolean;
}

function Titles({ notes, info }: { notes: string; info: ChartInfo }) {
  const parts = [
    ["title", "Title"],
    ["subtitle", "Subtitle"],
  ] as const;
  return (
    <div class="stack chart-panel">
      {parts.map(([part, label]) => (
        <label key={part} class="stacked">
          {label}
          <input
            type="text"
            maxLength={300}
            placeholder={info[part]}
            value={note(`${notes}.${part}`) ?? ""}
            onInput={({ currentTarget }) =>
              setNote(`${notes}.${part}`, currentTarget.value || undefined)
            }
          />
        </label>
      ))}
      <p class="hint">Your words stay as they are when the figures change.</p>
    </div>
  );
}

function Figures({ report, index }: { report: Report; index: number }) {
  const { value, error } = useReply(() => report.figures(index), [report, index]);
  if (value) return <FigureTable table={value} />;
  return <p class="hint">{error ? messageOf(error) : "Fetching the figures…"}</p>;
}

export function Chart({ report, index, info, bare }: Props) {
  const [panel, setPanel] = useState<"titles" | "figures">();
  const notes = `chart.${report.study.command}.${info.name}`;
  const wanted = {
    chart: index,
    title: note(`${notes}.title`),
    subtitle: note(`${notes}.subtitle`),
  };
  const { frame, picture, failure } = usePicture(report, wanted);

  const forBlog = () => ({ ...wanted, size: pictureSize(), theme: preferences.value.pictureTheme });
  const savePng = () =>
    report.png(forBlog()).then((png) => download(`${info.name}.png`, "image/png", png), complain);
  const saveSvg = () =>
    report
      .svg(forBlog())
      .then((svg) => download(`${info.name}.svg`, "image/svg+xml", svg), complain);
  const copyPng = () =>
    copy("Picture", { "image/png": report.png(forBlog()).then((png) => toBlob("image/png", png)) });
  const toggle = (name: typeof panel) => ({
    class: "small quiet",
    "aria-expanded": panel === name,
    onClick: () => setPanel(panel === name ? undefined : name),
  });

  return (
    <figure class="chart" data-chart={info.name}>
      <div ref={frame} class={picture ? "picture" : "picture empty"}>
        {picture && (
          <img
            src={picture.url}
            alt={clip(wanted.title ? `${wanted.title}. ${info.description}` : info.description)}
            class={picture.report === report && !stale.value ? undefined : "outdated"}
          />
        )}
      </div>
      {failure !== undefined && <p class="refusal">{messageOf(failure)}</p>}
      {!bare && (
        <div class="buttons chart-buttons">
          <button class="small" onClick={() => void savePng()}>
            <Icon name="download" />
            Save picture
          </button>
          <button class="small quiet" onClick={() => void saveSvg()}>
            Save SVG
          </button>
          <button class="small quiet" onClick={() => void copyPng()}>
            Copy picture
          </button>
          <button {...toggle("titles")}>Edit title</button>
          <button {...toggle("figures")}>Figures</button>
        </div>
      )}
      {panel === "titles" && <Titles notes={notes} info={info} />}
      {panel === "figures" && (
        <div class="chart-panel">
          <Figures report={report} index={index} />
        </div>
      )}
      {(info.about !== null || info.glosses.length > 0) && (
        <figcaption>
          {info.about && <p>{clip(info.about)}</p>}
          <Glosses glosses={info.glosses} />
        </figcaption>
      )}
    </figure>
  );
}
