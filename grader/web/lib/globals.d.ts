/** The parts of CodeMirror 5, KaTeX and PDF.js that the page calls. */
declare namespace CodeMirror {
  type Position = { line: number; ch: number };
  type Change = { from: Position; to: Position; text: string[]; origin?: string };
  type Line = object;

  interface Editor {
    getValue(): string;
    setValue(text: string): void;
    getRange(from: Position, to: Position): string;
    lineCount(): number;
    getOption(name: string): unknown;
    setOption(name: string, value: unknown): void;
    on(event: "change" | "beforeChange", listen: (editor: Editor, change: Change) => void): void;
    on(event: "keydown", listen: (editor: Editor, event: KeyboardEvent & { codemirrorIgnore?: boolean }) => void): void;
    clearHistory(): void;
    execCommand(name: string): void;
    somethingSelected(): boolean;
    setGutterMarker(line: number, gutter: string, marker: HTMLElement): Line;
    clearGutter(gutter: string): void;
    addLineClass(line: number, where: "wrap", name: string): Line;
    removeLineClass(line: Line, where: "wrap", name: string): void;
    addLineWidget(line: number, node: HTMLElement, options: object): { clear(): void };
    scrollIntoView(position: Position, margin: number): void;
    focus(): void;
    refresh(): void;
  }

  function runMode(
    text: string,
    mode: string,
    take: (token: string, style?: string | null) => void,
    options: object,
  ): void;
}
declare function CodeMirror(place: HTMLElement, options: object): CodeMirror.Editor;

declare const katex: { render(tex: string, place: HTMLElement, options: object): void };

declare namespace pdfjsLib {
  type Viewport = { width: number; height: number };
  type Page = {
    getViewport(options: { scale: number }): Viewport;
    render(options: object): { promise: Promise<void> };
  };
  type Pdf = { numPages: number; getPage(number: number): Promise<Page> };

  const GlobalWorkerOptions: { workerSrc: string };
  function getDocument(options: object): { promise: Promise<Pdf>; destroy(): void };
}
