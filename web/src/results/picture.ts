// Draws a chart for the width that it has, once it is near the screen.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Drawing, Report } from "../engine/report";
import { toBlob } from "../sharing/save";
import { theme } from "../ui/theme";
import { stale } from "./live";

/** Widths are rounded down to this, so that a scroll bar coming and going redraws little. */
const WIDTH_STEP = 8;

interface Picture {
  url: string;
  report: Report;
  turn: number;
}

export function usePicture(report: Report, wanted: Omit<Drawing, "size" | "theme">) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  // The first chart is drawn without waiting to hear that it is in view.
  const [near, setNear] = useState(wanted.chart === 0);
  const [picture, setPicture] = useState<Picture>();
  const [failure, setFailure] = useState<unknown>();
  const turns = useRef({ asked: 0, shown: 0 }).current;

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => setWidth(element.clientWidth - (element.clientWidth % WIDTH_STEP));
    measure();
    const sizes = new ResizeObserver(measure);
    const sights = new IntersectionObserver(
      (entries) => setNear(wanted.chart === 0 || (entries.at(-1)?.isIntersecting ?? false)),
      { root: element.closest(".scrolls"), rootMargin: "600px" },
    );
    sizes.observe(element);
    sights.observe(element);
    return () => {
      sizes.disconnect();
      sights.disconnect();
    };
  }, []);

  useLayoutEffect(() => {
    if (!near || width === 0) return;
    const turn = ++turns.asked;
    const size: [number, number] = [width, Math.round((width * 9) / 16)];
    const insist = !stale.peek();
    const drawing = { ...wanted, size, theme: theme.peek() };
    if (wanted.chart === 0) report.firstDrawing = drawing;
    report.svg(drawing, insist).then(
      (svg) => {
        if (turn < turns.shown) return;
        turns.shown = turn;
        // As an image, an SVG can run no script and load nothing.
        setPicture({ url: URL.createObjectURL(toBlob("image/svg+xml", svg)), report, turn });
        setFailure(undefined);
      },
      (error: unknown) => {
        if (insist && turn === turns.asked) setFailure(error);
      },
    );
  }, [report, near, width, theme.value, wanted.chart, wanted.title, wanted.subtitle]);

  useLayoutEffect(
    () => () => {
      if (picture) setTimeout(() => URL.revokeObjectURL(picture.url), 2000);
    },
    [picture],
  );

  return { frame, picture, failure };
}
