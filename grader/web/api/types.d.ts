/** The parts of the daemon's documents that the page reads. docs/schemas holds the whole of each. */
declare namespace Api {
  type Verdict = "AC" | "WA" | "TLE" | "MLE" | "OLE" | "RTE" | "CE" | "JE" | "SKIPPED";
  type JobStatus = "queued" | "running" | "done" | "cancelled";
  type Limits = { cpu_ms: number; memory_kib: number };
  type Excerpt = { text: string; truncated: boolean; start?: ExcerptStart; difference?: number };
  type ExcerptStart = { line: number; inside_line: boolean };
  type Detail = { input: Excerpt; expected: Excerpt; output: Excerpt; stderr: Excerpt };
  type Compile = { ok: boolean; toolchain: string; command: string; log: string };
  type Group = { name: string; verdict: Verdict; score: number; max_score: number | null };
  type Score = { score: number | null; max_score: number | null };

  interface Test {
    name: string;
    verdict: Verdict;
    cpu_ms: number | null;
    memory_kib: number | null;
    message: string;
    detail?: Detail;
  }

  interface Report extends Score {
    problem: { id: string; name: string };
    submission: { name: string; language: string };
    verdict: Verdict;
    message: string;
    passed: number;
    total: number;
    cpu_ms: number | null;
    memory_kib: number | null;
    limits: Limits;
    isolation: string;
    worker?: string;
    compile: Compile | null;
    groups?: Group[];
    hints: string[];
    warnings: string[];
    tests: Test[];
  }

  interface Counterexample {
    input: string;
    expected: string;
    output: string;
    error_output: string;
    verdict: Verdict;
    message: string;
    validated: boolean;
    truncated: boolean;
    origin: string;
    original_bytes: number;
  }

  interface SourceLine {
    file: string;
    line: number;
    source_line: string;
  }

  interface Fix {
    edits: { file: string; line: number; before: string; after: string }[];
    files: { path: string; text: string }[];
    tests_passed: number;
    inputs_passed: number;
  }

  interface Explanation {
    report: Report;
    counterexample: Counterexample | null;
    diagnosis: {
      kind: string;
      message: string;
      line: number | null;
      file: string | null;
      source_line: string | null;
    } | null;
    warnings: (SourceLine & { message: string })[];
    hot_lines: (SourceLine & { share: number })[];
    suspects: (SourceLine & { confidence: "high" | "medium" | "low" })[];
    fix: Fix | null;
    search: { tried: number } | null;
    growth: { name: string; input_bytes: number; cpu_ms: number; verdict: Verdict }[];
    notes: string[];
  }

  interface Summary extends Score {
    id: string;
    status: JobStatus;
    problem: string;
    name: string;
    language: string;
    batch: string | null;
    participant: string | null;
    submitted_at: string;
    received_at: string | null;
    days_late?: number;
    finished_at: string | null;
    verdict: Verdict | null;
    passed: number | null;
    total: number | null;
    cpu_ms: number | null;
    memory_kib: number | null;
  }

  interface Submission extends Summary {
    report: Report | null;
    worth?: { earned: number; points: number };
    explanation?: Explanation | null;
    run?: Run | null;
  }

  interface RunTest {
    verdict: Verdict;
    message: string;
    stdout: string;
    stdout_truncated: boolean;
    stderr: string;
    stderr_truncated: boolean;
    cpu_ms: number;
    memory_kib: number;
  }

  interface Run {
    verdict: Verdict;
    message: string;
    compile: Compile | null;
    tests: RunTest[];
    warnings: string[];
    diagnosis: { line: number | null; file?: string; message: string } | null;
  }

  type SubmissionPage = { submissions: Summary[]; next_cursor: string | null; counts: Record<JobStatus, number> };
  type SourceFile = { path: string; base64: string; text: string | null };
  type Source = { name: string; language: string; files: SourceFile[] };
  type Receipt = { id: string };

  type JobEvent =
    | { name: "status"; data: { status: JobStatus; attempt: number; message?: string } }
    | { name: "preparing"; data: { done: number; total: number } }
    | { name: "compiling"; data: { total: number } }
    | { name: "compile"; data: Compile | null }
    | { name: "test"; data: Test & { number: number; total: number } }
    | { name: "explaining"; data: { stage: string; tried: number; input_bytes: number } }
    | { name: "done"; data: Submission };

  type Language = { id: string; name: string; family: string; extensions: string[]; available: boolean };
  type ProblemSummary = { id: string; name: string; other_names?: string[]; format: string; fault?: string };
  type Statement = { language: string; format: string; text: string | null; html: string | null; notes: string[] };

  interface Example {
    name: string;
    input: string | null;
    output: string | null;
    interaction: string | null;
    truncated: boolean;
  }

  interface Problem {
    id: string;
    name: string;
    limits: { cpu_ms: number | null; memory_kib: number };
    tests: number;
    interactive: boolean;
    input_file: string | null;
    output_file: string | null;
    scored: boolean;
    max_score: number | null;
    statement_languages: string[];
    statement: Statement | null;
    attachments: { name: string; bytes: number }[];
    examples: Example[];
  }

  interface Attempt {
    id: string | null;
    path: string;
    verdict: Verdict | null;
    credit: number | null;
    late: boolean;
    handed_in: string | null;
    days_late: number;
    after_close: boolean;
    late_factor: number;
    grade: number | null;
  }

  type Cell = { counted: number; attempts: Attempt[] } | null;
  type Grade = { grade: number | null; override: string | null };
  type Correction = { work: string; owner: string };
  type FilledSheet = { sheet_base64: string; column: string; filled: number; notes: string[] };

  interface Row extends Grade {
    participant: string;
    roster_name: string | null;
    roster_id: string | null;
    group: string | null;
    absent: boolean;
    total: number | null;
    note: string;
    cells: Cell[];
    grades: Grade[];
  }

  interface Column {
    id: string;
    name: string;
    max_score: number | null;
    points: number | null;
    tried: number;
    solved: number;
  }

  interface BatchStanding {
    id: string;
    name: string;
    status: "running" | "done" | "cancelled" | "incomplete";
    progress: Record<JobStatus, number>;
  }

  interface BatchOverview {
    assignment: string | null;
    recognised: string | null;
    summary: {
      submissions: number;
      judged: number;
      participants: number;
      verdicts: Partial<Record<Verdict, number>>;
      hardest_tests: { problem: string; test: string; failed: number }[];
      without_grade: string[];
      identical: { problem: string; participants: string[] }[];
    };
    warnings: string[];
    skipped: { path: string; participant: string | null; reason: string; unread?: true }[];
    gradebook: { counts: "best" | "latest"; points: number | null; problems: Column[]; rows: Row[] };
  }

  type Batch = BatchStanding & BatchOverview;
  type BatchPage = { batches: (BatchStanding & { created_at: string; online: boolean })[]; next_cursor: string | null };
  type Worker = { name: string; slots: number; running: number; languages: string[]; started_at: string };

  interface Status {
    version: string;
    store: string;
    workers: Worker[];
    queue: {
      queued: number;
      running: number;
      longest_wait_ms: number;
      recent_wait_ms: number;
      unclaimable: Record<string, number>;
    };
  }
}
