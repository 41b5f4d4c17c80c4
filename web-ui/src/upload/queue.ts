import { notifications } from "@mantine/notifications";
import { readable } from "../text/names";
import { connect, type Connection } from "./connection";
import { hasEnded, idOf, isRunning, type Order, type Progress, type Transfer } from "./transfer";

// Outside React, so that uploads outlive the page that began them.
let transfers: Transfer[] = [];
const connections = new Map<string, Connection>();
const listeners = new Set<() => void>();

const find = (id: string) => transfers.find((transfer) => transfer.id === id);

function publish(next: Transfer[]): void {
  transfers = next;
  // One at a time, so that the snapshots come in the order of the list.
  const due = transfers.some(isRunning) ? undefined : transfers.find(({ state }) => state === "waiting");
  if (due) {
    update(due.id, { state: "sending" });
    connections.get(due.id)?.start();
  }
  listeners.forEach((listener) => listener());
}

function update(id: string, change: Partial<Progress>): void {
  publish(transfers.map((transfer) => (transfer.id === id ? { ...transfer, ...change } : transfer)));
}

function report(order: Order, change: Partial<Progress>): void {
  update(idOf(order), change);
  if (change.state !== "done" && !change.problem) return;
  order.onEnd();
  if (listeners.size > 0) return;
  const name = readable(order.file.name);
  notifications.show(
    change.problem
      ? { title: `${name} was not backed up`, message: change.problem, color: "red", autoClose: false }
      : { message: `${name} is backed up.`, role: "status" },
  );
}

addEventListener("beforeunload", (event) => {
  if (!transfers.every(hasEnded)) event.preventDefault();
});

export const queue = {
  list: () => transfers,

  subscribe: (listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },

  add(order: Order): void {
    const id = idOf(order);
    const known = find(id);
    if (known && isRunning(known)) return;
    connections.set(
      id,
      connect(order, (change) => report(order, change)),
    );
    publish([...transfers.filter((other) => other !== known), { ...order, id, state: "waiting", sent: 0 }]);
  },

  pause(id: string): void {
    connections.get(id)?.pause();
    update(id, { state: "paused" });
  },

  resume(id: string): void {
    update(id, { state: "waiting", problem: undefined });
  },

  /** Gives the upload up, unless it has ended. */
  remove(id: string): void {
    const known = find(id);
    if (known && !hasEnded(known)) connections.get(id)?.cancel();
    connections.delete(id);
    publish(transfers.filter((other) => other !== known));
  },
};
