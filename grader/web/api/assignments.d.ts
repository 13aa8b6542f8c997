/** The documents of an assignment that people submit to. */
declare namespace Api {
  type Person = { name: string; id?: string; due?: string; closes?: string };

  interface Description {
    name: string;
    problems: { id: string; points: number }[];
    opens?: string;
    due?: string;
    closes?: string;
    freeze?: string;
    late?: { percent_per_day: number };
    partial: boolean;
    scoreboard: "none" | "points" | "icpc";
    participants: Person[];
  }

  type Result = { id: string; verdict: Verdict; score: number; passed: number };

  interface Assignment {
    id: string;
    revision: number;
    description: Description;
    progress: Record<JobStatus, number>;
    revoked: string[];
    changed: { participant: string; problem: string; received_at: string; before: Result; after: Result }[];
  }

  type AssignmentPage = { assignments: { id: string; name: string; created_at: string }[]; next_cursor: string | null };
  type Links = { id: string; participants: { name: string; link: string }[]; sheet: string; warnings: string[] };

  interface OwnAssignment {
    id: string;
    name: string;
    state: "not_open" | "open" | "late" | "closed";
    opens: string | null;
    due: string | null;
    closes: string | null;
    late_percent_per_day: number;
    partial: boolean;
    has_scoreboard: boolean;
    total: number;
    problems: { id: string; points: number; earned: number; solved: boolean; attempts: number }[];
  }

  type Me = { now: string; participant: string | null; assignment: OwnAssignment | null };
  type ScoreCell = { points: number; solved: boolean; attempts: number; pending: number; minute: number | null };
  type ScoreRow = {
    participant: string;
    rank: number;
    total: number;
    penalty_minutes: number | null;
    cells: ScoreCell[];
  };

  interface Scoreboard {
    rules: "points" | "icpc";
    frozen_at: string | null;
    problems: { id: string; points: number }[];
    rows: ScoreRow[];
  }
}
