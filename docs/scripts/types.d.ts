// The shapes of what the scripts store, and of what they hear from katas/browser.

type Status = "passed" | "failed" | "error" | "not_started";
type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean>;
type Say = (text?: string) => void;

// Stored work: see work.js.

interface Result {
  status: Status;
  fingerprint: string;
  held: number;
  total: number;
  /** The task to hint at. A result from a zip does not know. */
  task?: number | null;
  /** The tasks that pass. A result from a zip or from release 6834e21 does not know. */
  done?: number[];
  stale?: boolean;
}

interface Version {
  code: string | null;
  result: Result | null;
  hints: Record<string, number>;
}

type Replacement = "reset" | "load" | "undo" | "edit" | "ctrl-z" | "run" | "deletion";

interface EarlierVersion extends Version {
  event: Replacement;
  time: number;
}

interface Work extends Version {
  edited: number;
  earlier: EarlierVersion[];
  typist?: string | null;
  edition?: number;
}

interface Run {
  code: string | null;
  edition?: number;
  result: Result | null;
}

// A kata's page: see `page_data` in publishing/assembly.py.

interface Task {
  title: string;
  html: string;
  hints: string[];
}

interface KataData {
  title: string;
  introduction: string;
  on_passing: string;
  has_walkthrough: boolean;
  /** Whether the file is meant to be run, and not only imported. */
  is_program: boolean;
  /** The libraries that it needs, and that a page cannot have. */
  lacks: string[];
  starter: string;
  tasks: Task[];
  /** What the learner's own tests start from, if the kata has bugs to plant. */
  first_test: string | null;
}

// Verdicts: see verdict/blocks.py and reports.py.

interface Place {
  file: string;
  line: number;
  code: string;
  column: number | null;
}

interface Value {
  label: string;
  text: string;
  mark: [number, number] | null;
  is_right: boolean;
  of: string;
}

type Block =
  | { kind: "heading"; title: string; score: string; status: Status }
  | { kind: "sentence"; text: string; tone: string }
  | { kind: "bullets"; sentences: string[] }
  | { kind: "case"; source: string; setup: string }
  | { kind: "values"; rows: Value[] }
  | { kind: "code_line"; place: Place; caption: string; is_suspect: boolean }
  | { kind: "listing"; lines: string[]; caption: string }
  | { kind: "tips"; text: string; tips: { line: number; says: string }[] };

interface Mark {
  line: number;
  kind: "suspect" | "tip" | "place";
}

interface KataReport {
  blocks: Block[];
  marks: Mark[];
  case: string;
  /** The modules that the verdict depends on. */
  modules: string[];
  instead_of_a_hint: string;
}

interface Step {
  file: string;
  line: number;
  calls: string[];
  locals: Record<string, string>;
  changed: string[];
  /** The position of the next step that is not inside a call. */
  over: number;
  says: string;
}

interface Trace {
  call: string;
  steps: Step[];
  files: Record<string, string[]>;
  modules: string[];
}

/** What Python says while it works on a question. */
interface News {
  running?: boolean;
  /** For how many seconds a run may be silent. */
  patience?: number;
  kata?: string;
  case?: string;
  so_far?: string | null;
  report?: KataReport;
  results?: Record<string, Result>;
  stuck?: boolean;
}

// The table: see table.py.

interface Spot {
  label: string;
  cards: string[];
  status?: string;
  to_play?: boolean;
}

interface Advice {
  chart: string;
  values: [move: string, chips: number][];
  /** On the reader's own engine: whose chart it is. */
  source?: string;
}

interface Scene {
  chips: number;
  rounds: number;
  net: number;
  summary: string;
  moves: string[];
  dealer?: Spot;
  hands?: Spot[];
  news?: string[];
  remark?: string;
  advice?: Advice | null;
  /** On the reader's own engine: whose its parts are, what it printed, and why it failed. */
  line_up?: [heading: string, rows: [label: string, text: string][]];
  printed?: Block[];
  fault?: Block[];
  culprit?: { slug: string; title: string } | null;
}
