/**
 * The minimal seller in TypeScript, on mobee-wire, nostr-tools and cashu-ts. It claims one job, does
 * it once it is awarded, and redeems the payment into `proofs.json` in its home.
 *
 * It reads the same variables as `../seller.py`, and leaves out the same things. After a crash or an
 * error, run it again with the same home, and it sends the same events.
 */

import { execFileSync, spawnSync } from "node:child_process";
import { createHmac } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CashuMint, CashuWallet, type Proof } from "@cashu/cashu-ts";
import type { Decoded, Filter, NostrEvent, Offer, Payment, ProfileName } from "mobee-wire";
import * as mobee from "mobee-wire";
import { unwrapEvent } from "nostr-tools/nip59";
import { Relay, useWebSocketImplementation } from "nostr-tools/relay";
import WebSocket from "ws";

function setting(name: string): string {
  const value = process.env[`MOBEE_${name}`];
  if (!value) throw new Error(`MOBEE_${name} is not set`);
  return value;
}

const options = { profile: process.env.MOBEE_PROFILE as ProfileName | undefined };
const secret = setting("SELLER_KEY");
const seller = mobee.getPublicKey(secret);
const buyer = setting("BUYER");
const mint = mobee.normaliseMint(setting("MINT"));
const repo = setting("REMOTE");

useWebSocketImplementation(WebSocket);
const relay = new Relay(setting("RELAY"));

/** What the home has under a name. It is made and stored once, before it is used (SEL-2). */
async function once<T>(name: string, make: () => T | Promise<T>): Promise<T> {
  const path = join(setting("SELLER_HOME"), `${name}.json`);
  if (!fs.existsSync(path)) {
    fs.mkdirSync(setting("SELLER_HOME"), { recursive: true, mode: 0o700 });
    fs.writeFileSync(`${path}.tmp`, JSON.stringify(await make()), { flush: true, mode: 0o600 });
    fs.renameSync(`${path}.tmp`, path);
  }
  return JSON.parse(fs.readFileSync(path, "utf8"));
}

/** What `pick` makes of all stored events that match or, if it takes none, of the first new one. */
function waitFor<T>(filter: Filter, pick: (event: NostrEvent) => T | undefined) {
  return new Promise<[T, ...T[]]>((resolve, reject) => {
    const picked: T[] = [];
    const finish = () => {
      if (picked.length === 0 || !subscription.eosed) return;
      resolve(picked as [T, ...T[]]);
      subscription.close();
    };
    const subscription = relay.subscribe([filter], {
      onevent(event) {
        const value = pick(event);
        if (value !== undefined) picked.push(value);
        finish();
      },
      oneose: finish,
      onclose: () => reject(new Error("the relay ended the subscription")),
    });
  });
}

/** The message in a valid event of the buyer's. Nobody else's word counts. */
function buyersMessage(event: NostrEvent): Decoded | undefined {
  return event.pubkey === buyer ? mobee.validate(event, options).message : undefined;
}

function secondsLeft(offer: Offer): number {
  return Number(offer.deadline) - Date.now() / 1000;
}

/** Waits for a plain paid job that is open, and is for us or for anyone (SEL-1, SEL-7). */
async function waitForOffer(): Promise<NostrEvent> {
  const filter = { ...mobee.subscription("seller-offers", seller, options), authors: [buyer] };
  const [chosen] = await waitFor(filter, (event) => {
    const offer = buyersMessage(event);
    if (offer?.type !== "offer" || (offer.seller ?? seller) !== seller) return undefined;
    const isPlain = !(offer.contribution || offer.delivery || offer.agent || offer.free);
    return isPlain && secondsLeft(offer) > 0 ? event : undefined;
  });
  return chosen;
}

/**
 * SEL-3: only the buyer's award of our own claim starts the work. An accept never does.
 * Returns the id of that award.
 */
async function waitForAward(offer: Decoded<Offer>, claim: NostrEvent): Promise<string> {
  const filter = mobee.probe("award", { offerId: offer.id, author: buyer }, options);
  const awards = await waitFor(filter, (event) => {
    const award = buyersMessage(event);
    return award?.type === "award" && award.offerId === offer.id ? award : undefined;
  });
  if (awards.some(({ claimId }) => claimId !== claim.id))
    throw new Error("the buyer chose another claim");
  if (secondsLeft(offer) <= 0) throw new Error("no award came before the deadline");
  return awards[0].id;
}

/** Runs the worker in a folder, and pushes its files as one commit. Returns that commit's id. */
function workAndPush(cwd: string, offer: Offer, jobHash: string, branch: string): string {
  const who = ["-c", "user.name=seller", "-c", "user.email=seller@example.invalid"];
  const git = (...words: string[]) => execFileSync("git", [...who, ...words], { cwd }).toString();
  // SEL-9: the task is data on standard input, and the worker never sees our key.
  const { status, signal, error } = spawnSync(resolve(setting("WORKER")), {
    cwd,
    input: offer.task,
    stdio: ["pipe", "ignore", "inherit"],
    env: { PATH: process.env.PATH },
    timeout: Math.ceil(Math.min(secondsLeft(offer), 86_400) * 1000),
  });
  if (status !== 0) throw new Error(`the worker failed: ${status ?? error?.message ?? signal}`);
  // DEL-1: the sentinel replaces any file of its name, and does not count itself.
  const terms = { jobHash, mode: "from-scratch", files: 0, bytes: 0 };
  const sentinelPath = join(cwd, mobee.sentinel(terms, options).path);
  fs.rmSync(sentinelPath, { force: true, recursive: true });
  git("init", "--quiet");
  git("add", "--all", "--force");
  const paths = git("ls-files", "-z").split("\0").slice(0, -1);
  const bytes = paths.reduce((sum, path) => sum + fs.lstatSync(join(cwd, path)).size, 0);
  const sentinel = mobee.sentinel({ ...terms, files: paths.length, bytes }, options);
  fs.writeFileSync(sentinelPath, sentinel.text);
  git("add", "--all", "--force");
  git("commit", "--quiet", "--message", "Delivery");
  // A run that died before its result was stored may have pushed to this branch already.
  git("push", "--quiet", "--force", "--", repo, `HEAD:refs/heads/${branch}`);
  return git("rev-parse", "HEAD").trim();
}

function deliver(offer: Decoded<Offer>, creq: string, awardId: string): NostrEvent {
  const terms = { offerId: offer.id, buyer, amount: offer.amount };
  const jobHash = mobee.jobHash({ ...terms, task: offer.task }, options);
  const branch = `delivery/${offer.id}`;
  const folder = fs.mkdtempSync(join(tmpdir(), "work-"));
  try {
    const commit = workAndPush(folder, offer, jobHash, branch);
    const delivered = {
      deliveryHash: commit,
      deliveryKind: "fork",
      creqHash: mobee.creqHash(creq),
    };
    const preimage = mobee.receiptPreimage({ ...terms, jobHash, seller, ...delivered }, options);
    // Only version 2 has a job tag, and only its results name their award.
    const version2 = offer.job ? { job: offer.job, awardId } : {};
    const result = { ...terms, jobHash, commit, repo, branch, ...version2 };
    const sellerSig = mobee.cosign(preimage, secret);
    return mobee.sign({ type: "result", ...result, sellerSig }, secret, options);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** PAY-5: cashu-ts would sign a lock to any key, so each lock must be to ours. */
function isOurs({ secret }: { secret: string }): boolean {
  if (!secret.trimStart().startsWith("[")) return true;
  const [kind, { data }] = JSON.parse(secret);
  return kind === "P2PK" && data === `02${seller}`;
}

/** PAY-7: waits for the buyer's payment of this job's amount, at our mint. */
async function waitForPayment(offer: Decoded<Offer>): Promise<Payment> {
  const [found] = await waitFor(mobee.subscription("seller-payments", seller, options), (wrap) => {
    try {
      const rumor = unwrapEvent(wrap, Buffer.from(secret, "hex"));
      const payment = mobee.decodePayment(rumor.content, options);
      const total = payment.proofs.reduce((sum, proof) => sum + proof.amount, 0n);
      const isForThisJob = rumor.pubkey === buyer && payment.offerId === offer.id;
      const isAsAsked = total === offer.amount && mobee.normaliseMint(payment.mint) === mint;
      return isForThisJob && isAsAsked && payment.proofs.every(isOurs) ? payment : undefined;
    } catch {
      return undefined; // Anyone can send us a wrap, with anything in it.
    }
  });
  return found;
}

/** PAY-10: the new proofs follow from our key and the job, so a lost reply loses no money. */
async function redeem(payment: Payment, amount: bigint): Promise<Proof[]> {
  const server = new CashuMint(mint);
  // The last cashu-ts for Node 20 neither picks nor checks a keyset whose id starts with 01.
  const keys = (await server.getKeys()).keysets.find(({ unit }) => unit === "sat");
  if (!keys) throw new Error("the mint has no keyset for sat");
  const { keysets } = await server.getKeySets();
  const bip39seed = createHmac("sha512", secret).update(payment.offerId).digest();
  const wallet = new CashuWallet(server, { keys, keysets, bip39seed });
  const maxProofs = amount.toString(2).length; // A swap gives at most one for each bit.
  // The counter starts at 1, as cashu-ts takes 0 for none and would then draw random secrets.
  const restored = await wallet.restore(1, maxProofs, { keysetId: keys.id });
  if (restored.proofs.length > 0) return restored.proofs;
  const proofs = payment.proofs.map(({ keysetId, amount, secret, signature }) => {
    return { id: keysetId, amount: Number(amount), secret, C: signature };
  });
  return wallet.receive({ mint, proofs }, { keysetId: keys.id, counter: 1, privkey: secret });
}

async function main(): Promise<void> {
  await relay.connect();
  const offer = mobee.decode(await once("offer", waitForOffer)) as Decoded<Offer>;
  const terms = { offerId: offer.id, seller };
  const request = mobee.claimRequest({ ...terms, amount: offer.amount, mints: [mint] });
  const creq = mobee.encodeCreq(request);
  const claim = await once("claim", () => {
    return mobee.sign({ type: "claim", ...terms, buyer, creq, job: offer.job }, secret, options);
  });
  await relay.publish(claim);
  const result = await once("result", async () => {
    return deliver(offer, creq, await waitForAward(offer, claim));
  });
  await relay.publish(result);
  const proofs = await once("proofs", async () =>
    redeem(await waitForPayment(offer), offer.amount),
  );
  console.log(`the wallet has ${proofs.reduce((sum, proof) => sum + proof.amount, 0)} sat`);
}

try {
  await main();
} catch (error) {
  console.error(`Error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
relay.close();
