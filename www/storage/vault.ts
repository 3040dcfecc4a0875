// A tab's desk, encrypted in IndexedDB. The key is only in sessionStorage, which ends with the tab.
//
// Each load of the page writes under a new name, so a duplicated tab never overwrites its original.
// Inputs never change, so the desks that need one share it.

import { createStore, del, delMany, get, getMany, keys, set, type UseStore } from "idb-keyval";
import type { Desk, Input } from "../state/model";
import { Cipher, newSecret, randomId } from "./cipher";
import { inputsToKeep, type PackedDesk, pack, unpack } from "./packing";

/** Raise the number when `PackedDesk` changes, so that a new release does not misread an open tab's desk. */
const TICKET = "latentable-ticket-1";
const DESK = "desk/";
const INPUT = "input/";
/** A closed tab cannot be told from one that a phone has discarded, so records are cleared away by age. */
const KEPT_MILLISECONDS = 7 * 24 * 3600 * 1000;

/** What sessionStorage holds. */
interface Ticket {
  desk: string;
  secret: number[];
}

interface DeskRecord {
  writtenAt: number;
  /** The names of its inputs' records, in the clear so that any tab can tell which inputs are still needed. */
  inputs: string[];
  encrypted: Uint8Array<ArrayBuffer>;
}

function readTicket(): Ticket | null {
  return JSON.parse(sessionStorage.getItem(TICKET) ?? "null");
}

export class Vault {
  readonly #store: UseStore = createStore("latentable", "work");
  readonly #name = DESK + randomId();
  readonly #earlier: string | undefined;
  #cipher: Cipher;
  #waiting: Desk | undefined;
  #lastWrite: Promise<void> = Promise.resolve();
  readonly #inputWrites = new Map<string, Promise<void>>();

  /** `undefined` where the browser blocks storage, or has no cryptography, as on plain HTTP. */
  static open(): Vault | undefined {
    try {
      return indexedDB && crypto.subtle ? new Vault(readTicket()) : undefined;
    } catch {
      return undefined;
    }
  }

  private constructor(ticket: Ticket | null) {
    this.#earlier = ticket?.desk;
    this.#cipher = new Cipher(ticket?.secret ?? newSecret());
  }

  get hasEarlierDesk(): boolean {
    return this.#earlier !== undefined;
  }

  /** Whether a later load in this tab has kept a desk, while this page slept in the browser's back-forward cache. */
  get isOutdated(): boolean {
    const latest = readTicket()?.desk;
    return latest !== undefined && latest !== this.#name && latest !== this.#earlier;
  }

  /** The desk that this tab had before the page was loaded. */
  async load(): Promise<{ desk: Desk; isWhole: boolean } | undefined> {
    const record = this.#earlier && (await get<DeskRecord>(this.#earlier, this.#store));
    if (!record) return undefined;
    const packed: PackedDesk = JSON.parse(new TextDecoder().decode(await this.#cipher.decrypt(record.encrypted)));
    return unpack(packed, async (id) => {
      const encrypted = await get<Blob>(INPUT + id, this.#store);
      return encrypted && this.#cipher.decryptBlob(encrypted).catch(() => undefined);
    });
  }

  /** Resolves once the desk and its inputs are stored. Of the desks that wait their turn, only the last is written. */
  async keep(desk: Desk): Promise<void> {
    this.#waiting = desk;
    await this.#inTurn(() => this.#writeWaitingDesk());
    // The desk went first, so no other tab takes its new inputs for abandoned ones.
    await Promise.all(inputsToKeep(desk).map((input) => this.#writeInput(input)));
    await this.#clearAway();
  }

  /** Forgets the key, which makes the records of this tab's earlier loads unreadable too. */
  async erase(): Promise<void> {
    this.#waiting = undefined;
    await this.#inTurn(async () => {
      sessionStorage.removeItem(TICKET);
      this.#cipher = new Cipher(newSecret());
      await del(this.#name, this.#store);
    });
    await this.#clearAway();
  }

  #inTurn(write: () => Promise<void>): Promise<void> {
    this.#lastWrite = this.#lastWrite.then(write, write);
    return this.#lastWrite;
  }

  async #writeWaitingDesk(): Promise<void> {
    const packed = this.#waiting && pack(this.#waiting);
    this.#waiting = undefined;
    if (!packed || this.isOutdated) return;
    // A tab that has never had data stores nothing.
    if (packed.inputs.length === 0 && readTicket() === null) return;
    const record: DeskRecord = {
      writtenAt: Date.now(),
      inputs: packed.inputs.map(({ id }) => INPUT + id),
      encrypted: await this.#cipher.encrypt(new TextEncoder().encode(JSON.stringify(packed))),
    };
    await set(this.#name, record, this.#store);
    const ticket: Ticket = { desk: this.#name, secret: this.#cipher.secret };
    sessionStorage.setItem(TICKET, JSON.stringify(ticket));
  }

  /** An input that would not fit is not tried again, since every change would encrypt it anew. */
  #writeInput({ id, content }: Input): Promise<void> {
    const write = async () => {
      if (await get(INPUT + id, this.#store)) return;
      await set(INPUT + id, await this.#cipher.encryptBlob(content), this.#store);
    };
    const writing = this.#inputWrites.get(id) ?? write().then(() => void this.#inputWrites.delete(id));
    this.#inputWrites.set(id, writing);
    return writing;
  }

  /** Deletes every tab's old desks, and the inputs that no other desk needs. */
  async #clearAway(): Promise<void> {
    const names = await keys<string>(this.#store);
    const desks = names.filter((name) => name.startsWith(DESK));
    const records = await getMany<DeskRecord | undefined>(desks, this.#store);
    const needed = new Set(
      records.flatMap((record, index) =>
        record && Date.now() - record.writtenAt < KEPT_MILLISECONDS ? [desks[index], ...record.inputs] : [],
      ),
    );
    const abandoned = names.filter((name) => !needed.has(name));
    if (abandoned.length > 0) await delMany(abandoned, this.#store);
  }
}
