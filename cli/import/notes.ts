// What the admin is told about one folder.
export interface Note {
  /** Changed: it is there, in another form. Left: it is not carried. Check: only the admin can tell. */
  kind: "changed" | "left" | "check";
  subject: string;
  text: string;
}

const MOST_NAMED = 12;

export class Notes {
  constructor(
    private readonly subject: string,
    readonly all: Note[] = [],
  ) {}

  /** For another folder, in the same report. */
  about(subject: string): Notes {
    return new Notes(subject, this.all);
  }

  changed(text: string): void {
    this.all.push({ kind: "changed", subject: this.subject, text });
  }

  left(text: string): void {
    this.all.push({ kind: "left", subject: this.subject, text });
  }

  check(text: string): void {
    this.all.push({ kind: "check", subject: this.subject, text });
  }
}

export function listOf(names: string[]): string {
  const distinct = [...new Set(names)].toSorted();
  const more = distinct.length - MOST_NAMED;
  return distinct.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
