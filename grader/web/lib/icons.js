const circle = "M8 1.75a6.25 6.25 0 1 0 .01 0z";

/** Strokes on a 16 by 16 grid. */
const paths = {
  check: "M3 8.5l3.3 3.3L13 4.5",
  cross: "M4 4l8 8M12 4l-8 8",
  clock: `${circle}M8 4.75V8l2.25 1.5`,
  memory: "M4 4h8v8H4zM6.5 1.5V4M9.5 1.5V4M6.5 12v2.5M9.5 12v2.5M1.5 6.5H4M1.5 9.5H4M12 6.5h2.5M12 9.5h2.5",
  lines: "M2.5 4h11M2.5 8h11M2.5 12h6",
  bolt: "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z",
  code: "M5.5 4L1.75 8l3.75 4M10.5 4l3.75 4-3.75 4",
  warning: "M8 2L1.5 13.5h13zM8 6.5v3M8 11.5v.01",
  info: `${circle}M8 7.5V11M8 5v.01`,
  dash: "M4 8h8",
  spinner: "M8 2a6 6 0 1 1-6 6",
  search: "M7 2.25a4.75 4.75 0 1 0 .01 0zM10.5 10.5L14 14",
  upload: "M8 10.5v-8M4.75 5.5L8 2.25l3.25 3.25M2.5 10.5v3h11v-3",
  download: "M8 2v8M4.75 7L8 10.25 11.25 7M2.5 10.5v3h11v-3",
  play: "M4.5 2.75v10.5L13 8z",
  pencil: "M11 2.25L13.75 5 5.5 13.25l-3.25.5.5-3.25z",
  contrast: `${circle}M8 2v12M8 5h5M8 8h6M8 11h5`,
  leave: "M6.5 2.5h-4v11h4M10.5 4.75L13.75 8l-3.25 3.25M13.5 8H6",
  left: "M10 3.5L5.5 8l4.5 4.5",
  right: "M6 3.5L10.5 8 6 12.5",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.setAttribute("class", `icon icon-${name}`);
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", paths[name]);
  return picture;
}
