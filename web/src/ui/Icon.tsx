// Line icons on a grid of 24, and buttons that show one.

const PATHS = {
  book: "M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2 2-1.5 5-2 8-2V4c-3 0-6 .5-8 2zm0 0v14",
  chart: "M5 20v-8M12 20V4M19 20V9",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  die: "M6 2h12a4 4 0 014 4v12a4 4 0 01-4 4H6a4 4 0 01-4-4V6a4 4 0 014-4zM7.5 7.5h.4M11.8 12h.4M16 16.5h.4",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  folder: "M3 6h6l2 2.5h10V19H3z",
  link: "M10 14a4 4 0 005.7 0l3.3-3.3a4 4 0 00-5.7-5.7l-1 1M14 10a4 4 0 00-5.7 0L5 13.3a4 4 0 005.7 5.7l1-1",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  next: "M9 6l6 6-6 6",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  plus: "M12 5v14M5 12h14",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  sliders: "M4 7h8M16 7h4M14 4v6M4 17h3M11 17h9M9 14v6",
  text: "M9 7l-5 5 5 5M15 7l5 5-5 5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 010 10h-3",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
