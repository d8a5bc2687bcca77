/**
 * One learner's passes in one SCORM package. Only what the LMS has committed is shown as solved. A
 * pass that it has not yet taken waits in the browser, and is offered again until it does, at the
 * next launch if need be.
 */

import { shortHash } from './hash';
import { type Lms, type Passes, duration, findLms, merge, readSuspendData, succeeds, writeSuspendData } from './lms';
import type { LmsRecord, CheckReport } from './options';
import { Store, TabStore } from './storage';

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;
/** The most characters that an LMS must keep as the learner's place. */
const LOCATION_LIMIT = 255;

/** What a reloaded page must know of the one before it, since the LMS may no longer answer. */
interface Session {
  learner: string;
  name?: string;
  recorded: Passes;
  startedAt: number;
  /** Whether we left the LMS's session open for the reloaded page. */
  isOpen: boolean;
}

function readJson<T>(store: Store, key: string): T | undefined {
  try {
    return JSON.parse(store.read(key) ?? '') as T;
  } catch {
    return undefined;
  }
}

/** A second window may share the session, and have set passes of its own. */
function passesIn(lms: Lms): Passes {
  try {
    return readSuspendData(lms.LMSGetValue('cmi.suspend_data')) ?? {};
  } catch {
    return {};
  }
}

function hasAny(passes: Passes): boolean {
  return Object.keys(passes).length > 0;
}

/**
 * Gives whether the LMS took every value, and committed them. One that it refuses does not hold
 * back the others.
 */
function send(lms: Lms, values: Record<string, string>): boolean {
  const wereSet = Object.entries(values).map(([name, value]) => succeeds(() => lms.LMSSetValue(name, value)));
  return succeeds(() => lms.LMSCommit('')) && !wereSet.includes(false);
}

export class Gradebook extends EventTarget {
  private lms?: Lms;
  private session?: Session;
  private problem?: LmsRecord['problem'];
  /** Values other than the score that are still to be committed. */
  private unsent: Record<string, string> = {};
  private retry?: ReturnType<typeof setTimeout>;
  private retryDelay = FIRST_RETRY_MS;

  private readonly tab = new TabStore();
  private readonly sessionKey = `lms-session ${location.pathname}`;
  /** A package's exercises are known only once its index has come. */
  private exercises: string[] = [];

  /** Without an LMS there is no telling who is at the browser. */
  get learner(): string | undefined {
    return this.session?.learner;
  }

  get record(): LmsRecord {
    const solved: LmsRecord['solved'] = {};
    for (const id of this.exercises) {
      const way = this.session?.recorded[shortHash(id)];
      if (way) solved[id] = way;
    }
    return { solved, problem: this.problem, name: this.session?.name };
  }

  /** Begins or resumes the LMS's session. Gives the query of the view that the learner left. */
  connect(): string {
    const earlier = readJson<Session>(this.tab, this.sessionKey);
    const lms = findLms();
    const isNew = lms !== undefined && succeeds(() => lms.LMSInitialize(''));
    // An LMS refuses to begin a session that is under way, and one that has ended.
    const isResumed = lms !== undefined && !isNew && earlier?.isOpen === true;
    if (!lms || !(isNew || isResumed)) {
      this.session = earlier;
      this.problem = earlier ? 'lms-closed' : 'lms-absent';
      return '';
    }

    const learner = lms.LMSGetValue('cmi.core.student_id');
    // An LMS may give anything for a value that it lacks.
    const name = String(lms.LMSGetValue('cmi.core.student_name') || '');
    const recorded = readSuspendData(lms.LMSGetValue('cmi.suspend_data'));
    this.lms = lms;
    // Within a session the LMS gives back what was set, whether or not the commit of it worked.
    this.session = isResumed
      ? earlier
      : { learner, name, recorded: recorded ?? {}, startedAt: Date.now(), isOpen: true };
    this.problem = recorded ? undefined : 'lms-newer';
    this.keepSession();

    this.unsent['cmi.core.exit'] = 'suspend';
    const isFirstLaunch = lms.LMSGetValue('cmi.core.lesson_status') === 'not attempted';
    if (isFirstLaunch) this.unsent['cmi.core.lesson_status'] = 'incomplete';

    return lms.LMSGetValue('cmi.core.lesson_location');
  }

  begin(exercises: string[]): void {
    this.exercises = exercises;
    this.commit();
  }

  report({ exercise, verdict, sawSolution }: CheckReport): void {
    if (verdict === 'pass') {
      const pass: Passes = { [shortHash(exercise)]: sawSolution ? 'with-solution' : 'alone' };
      this.setWaiting(merge(this.waiting(), pass));
    }
    this.commit({ withScore: true });
  }

  moved(query: string): void {
    this.unsent['cmi.core.lesson_location'] = query.slice(0, LOCATION_LIMIT);
    this.commit();
  }

  /**
   * The page is going. If it `mayReturn`, the session stays open, since an LMS need not allow a
   * second.
   */
  leave(mayReturn: boolean): void {
    const { lms, session } = this;
    if (!lms || !session) return;
    // An LMS may add up every session time that is committed, so it is given once, at the end.
    if (!mayReturn) this.unsent['cmi.core.session_time'] = duration(Date.now() - session.startedAt);
    this.commit();
    if (mayReturn) return;

    succeeds(() => lms.LMSFinish(''));
    this.lms = undefined;
    this.problem = 'lms-closed';
    session.isOpen = false;
    this.keepSession();
    this.dispatchEvent(new Event('change'));
  }

  /** Sends what is waiting. After a check the score goes too, even if it is the same. */
  commit({ withScore } = { withScore: false }): void {
    const { lms, session } = this;
    if (!lms || !session) return;
    clearTimeout(this.retry);

    // A record in another format is left as it is, and so is the score that goes with it.
    const mayScore = this.problem !== 'lms-newer' && this.exercises.length > 0;
    const waiting = mayScore ? this.waiting() : {};
    const passes = merge(merge(session.recorded, passesIn(lms)), waiting);

    const values = { ...this.unsent };
    // With passes it is always sent, since a package may have gained or lost exercises since its
    // score was set.
    if (mayScore && (withScore || hasAny(passes))) Object.assign(values, this.score(passes));

    const isCommitted = send(lms, values);
    if (isCommitted) {
      session.recorded = passes;
      this.keepSession();
      if (hasAny(waiting)) this.setWaiting({});
      this.unsent = {};
      this.retryDelay = FIRST_RETRY_MS;
    } else {
      this.retryLater();
    }

    if (mayScore) this.problem = hasAny(waiting) && !isCommitted ? 'lms-retrying' : undefined;
    this.dispatchEvent(new Event('change'));
  }

  private retryLater(): void {
    this.retry = setTimeout(() => this.commit(), this.retryDelay);
    this.retryDelay = Math.min(this.retryDelay * 2, LAST_RETRY_MS);
  }

  /** The values that tell the LMS of these passes. */
  private score(passes: Passes): Record<string, string> {
    const total = this.exercises.length;
    const solved = this.exercises.filter((id) => passes[shortHash(id)]).length;
    return {
      'cmi.core.score.min': '0',
      'cmi.core.score.max': '100',
      'cmi.core.score.raw': String(Math.floor((100 * solved) / total)),
      'cmi.core.lesson_status': solved === total ? 'passed' : 'incomplete',
      'cmi.suspend_data': writeSuspendData(passes),
    };
  }

  /** The passes that the LMS has not yet committed. */
  private waiting(): Passes {
    return readJson<Passes>(new Store(this.learner), this.waitingKey()) ?? {};
  }

  private setWaiting(passes: Passes): void {
    if (this.learner === undefined) return;
    const store = new Store(this.learner);
    if (hasAny(passes)) store.write(this.waitingKey(), JSON.stringify(passes));
    else store.remove(this.waitingKey());
  }

  /**
   * To `src/workbench/storage.rs` this is a course of its own, so no export carries these passes to
   * someone else.
   */
  private waitingKey(): string {
    return `course <lms ${new URL('.', location.href).href}> waiting`;
  }

  private keepSession(): void {
    this.tab.write(this.sessionKey, JSON.stringify(this.session));
  }
}
