const PATHS = {
  alert: "M12 3.5 21.5 20h-19zM12 10v4M12 17v.01",
  archive: "M3.5 5h17v4h-17zM5 9v11h14V9M10 13h4",
  bell: "M6 16.5V11a6 6 0 0 1 12 0v5.5l1.5 2h-15zM10.5 21.5h3",
  clock: "M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 1 0-17 0M12 7.5V12l3 2",
  close: "m6 6 12 12M18 6 6 18",
  compare: "M4 8h14m-3.5-3.5L18 8l-3.5 3.5M20 16H6m3.5-3.5L6 16l3.5 3.5",
  erase: "m4 15 10-10 6 6-9 9H9zM9 10l6 6M11 20h9",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  folder: "M3 5h6l2 2.5h10V19H3z",
  home: "M4 11 12 4l8 7v9h-5v-6H9v6H4z",
  key: "M3.5 15.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M11.5 12.5 20 4M17 7l3 3",
  left: "m14 7-5 5 5 5",
  link: "M6 19v-5a5 5 0 0 1 5-5h8m-4-4 4 4-4 4",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6v.01M4.5 12v.01M4.5 18v.01",
  more: "M5 12a.5.5 0 1 0 0 .01M12 12a.5.5 0 1 0 0 .01M19 12a.5.5 0 1 0 0 .01",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M7 5v14l12-7z",
  plus: "M12 5v14M5 12h14",
  right: "m10 7 5 5-5 5",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0m11.5 5L20 20",
  shield: "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6zm-3 9 2 2 4-4",
  store: "M4 5h16v6H4zM4 13h16v6H4zM8 8v.01M8 16v.01",
  terminal: "m5 7 5 5-5 5M12 18h7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M4 9h10a5.5 5.5 0 0 1 0 11H8M8 5 4 9l4 4",
  check: "m5 12.5 4.5 4.5L19 7.5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4.5 20a7.5 6 0 0 1 15 0",
  down: "m7 10 5 5 5-5",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  lock: "M5 11h14v9H5zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  moon: "M10 4a8.3 8.3 0 1 0 10 10A7.5 7.5 0 0 1 10 4z",
  sun: "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }) {
  return (
    <svg aria-hidden width={size} height={size} viewBox="0 0 24 24" fill="none" stroke="currentColor">
      <path d={PATHS[name]} strokeWidth={2} strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  );
}
