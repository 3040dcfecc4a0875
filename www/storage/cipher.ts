// AES-GCM, by the browser's own cryptography.

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** A large file is encrypted a part at a time, so that it neither blocks the page nor sits whole in its memory. */
const PART_BYTES = 1 << 21;

function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  return crypto.getRandomValues(new Uint8Array(length));
}

/** `crypto.randomUUID` exists only on secure origins. */
export function randomId(): string {
  return `id-${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}`;
}

export function newSecret(): number[] {
  return [...randomBytes(32)];
}

export class Cipher {
  readonly #key: Promise<CryptoKey>;

  constructor(readonly secret: number[]) {
    this.#key = crypto.subtle.importKey("raw", new Uint8Array(secret), "AES-GCM", false, ["encrypt", "decrypt"]);
  }

  /** A fresh nonce, and then the ciphertext. */
  async encrypt(plain: BufferSource): Promise<Uint8Array<ArrayBuffer>> {
    const iv = randomBytes(NONCE_BYTES);
    const body = new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await this.#key, plain));
    const encrypted = new Uint8Array(NONCE_BYTES + body.length);
    encrypted.set(iv);
    encrypted.set(body, NONCE_BYTES);
    return encrypted;
  }

  async decrypt(encrypted: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
    const iv = encrypted.subarray(0, NONCE_BYTES);
    return crypto.subtle.decrypt({ name: "AES-GCM", iv }, await this.#key, encrypted.subarray(NONCE_BYTES));
  }

  encryptBlob(plain: Blob): Promise<Blob> {
    return mapParts(plain, PART_BYTES, (part) => this.encrypt(part));
  }

  decryptBlob(encrypted: Blob): Promise<Blob> {
    return mapParts(encrypted, NONCE_BYTES + PART_BYTES + TAG_BYTES, (part) => this.decrypt(part));
  }
}

async function mapParts(
  blob: Blob,
  partBytes: number,
  convert: (part: Uint8Array<ArrayBuffer>) => Promise<BlobPart>,
): Promise<Blob> {
  const parts: Blob[] = [];
  for (let start = 0; start < blob.size; start += partBytes) {
    const part = new Uint8Array(await blob.slice(start, start + partBytes).arrayBuffer());
    parts.push(new Blob([await convert(part)]));
  }
  return new Blob(parts);
}
