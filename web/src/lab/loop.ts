// One animation loop for all of a page's labs. It calls Python once a frame for each lab in which
// something moves, and otherwise as seldom as it can.

import type { Client } from "./client";
import type { Activity } from "./protocol";

/** At rest only the clock runs. This stays under the 0.1 s that one frame may take in. */
const RESTING_MS = 80;
/** Once a frame has taken this long, the labs that are left wait, and go first in the next. */
const FRAME_BUDGET_MS = 12;
/** Longer than a frame at 60 Hz, which is then late. */
const LATE_MS = 20;
/** The share of late frames is an average over about this many, and is too high from `TOO_LATE`. */
const FRAMES_REMEMBERED = 60;
const TOO_LATE = 0.1;
/** Laying out and painting text costs more than the picture, so a slow computer does it this often. */
const NUMBERS_MS = 125;

interface Member {
  client: Client;
  inView: boolean;
  /** When its clock was last given time; undefined while it stands still. */
  lastTime: number | undefined;
  activity: Activity;
  /** When its numbers were last brought up to date. */
  numbersTime: number;
}

class Loop {
  /** In the order of their next turns. */
  private readonly members = new Set<Member>();
  private frameRequest = 0;
  private restTimer = 0;
  private lateShare = 0;

  /** Drive a lab until `signal` aborts. Gives the function that says whether it is in view. */
  add(client: Client, signal: AbortSignal): (inView: boolean) => void {
    const member: Member = {
      client,
      inView: true,
      lastTime: undefined,
      activity: "stopped",
      numbersTime: 0,
    };
    const visibilityChanged = () => {
      member.lastTime = undefined;
      if (client.started) client.post({ type: "page_suspended" }, { merge: "page_suspended" });
    };
    this.members.add(member);
    client.wake = () => this.schedule();
    document.addEventListener("visibilitychange", visibilityChanged, { signal });
    signal.addEventListener("abort", () => this.members.delete(member));
    return (inView) => {
      if (inView === member.inView) return;
      member.inView = inView;
      visibilityChanged();
    };
  }

  private schedule(): void {
    const activities = [...this.members].map((member) => this.updateActivity(member));
    if (this.frameRequest) return;
    if (activities.includes("running")) {
      this.frameRequest = requestAnimationFrame((now) => {
        this.frameRequest = 0;
        this.frame(now, RESTING_MS);
      });
    } else if (activities.includes("resting")) {
      this.restTimer ||= window.setTimeout(() => {
        this.restTimer = 0;
        this.frame(performance.now(), 0);
      }, RESTING_MS);
      return;
    }
    clearTimeout(this.restTimer);
    this.restTimer = 0;
  }

  private updateActivity(member: Member): Activity {
    const { client, inView, activity: before } = member;
    if (document.hidden || !inView || !client.started) member.activity = "stopped";
    else if (client.hasWaiting) member.activity = "running";
    else member.activity = client.channels.status?.activity ?? "stopped";

    if (member.activity === "stopped") member.lastTime = undefined;
    // The wait at rest is not time that the next motion should jump over.
    else if (
      before === "resting" &&
      member.activity === "running" &&
      member.lastTime !== undefined
    ) {
      member.lastTime = performance.now();
    }
    return member.activity;
  }

  private drive(member: Member, now: number, waited: number): void {
    const isRunning = member.activity === "running";
    if (isRunning)
      this.lateShare += (Number(waited > LATE_MS) - this.lateShare) / FRAMES_REMEMBERED;
    const pictureOnly = this.lateShare > TOO_LATE && now - member.numbersTime < NUMBERS_MS;
    if (!pictureOnly) member.numbersTime = now;
    member.client.exchange(waited / 1000, { pictureOnly });
  }

  /** A resting lab is passed over unless it has waited for `restMs`. */
  private frame(now: number, restMs: number): void {
    const deadline = performance.now() + FRAME_BUDGET_MS;
    try {
      for (const member of [...this.members]) {
        const waited = member.lastTime === undefined ? undefined : now - member.lastTime;
        const resting = member.activity === "resting" && waited !== undefined && waited < restMs;
        if (member.activity === "stopped" || resting || !this.members.delete(member)) continue;
        this.members.add(member);
        member.lastTime = now;
        this.drive(member, now, Math.max(waited ?? 0, 0));
        this.updateActivity(member);
        if (performance.now() > deadline) break;
      }
    } finally {
      this.schedule(); // an exception in one lab's drawing leaves the others running
    }
  }
}

export const loop = new Loop();
