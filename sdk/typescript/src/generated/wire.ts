// Written by `make generate` from schemas/. Do not edit.

import type { Severity } from "../findings.js";
import type * as table from "../tables.js";
import type { FeedbackClass, ProfileName, RuleId } from "./messages.js";

const eventIdValue: table.Value = {
  type: "text",
  reader: {
    expected: "an event id of 64 lower-case hex digits",
    minLength: 64,
    maxLength: 64,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{64}$/u],
    forbidden: [],
  },
};

const pubkeyValue: table.Value = {
  type: "text",
  reader: {
    expected: "a public key of 64 lower-case hex digits",
    minLength: 64,
    maxLength: 64,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{64}$/u],
    forbidden: [],
  },
};

const signatureValue: table.Value = {
  type: "text",
  reader: {
    expected: "a signature of 128 lower-case hex digits",
    minLength: 128,
    maxLength: 128,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{128}$/u],
    forbidden: [],
  },
};

const privateMintValue: table.Value = {
  type: "text",
  reader: {
    expected: "an https URL with no user, query or fragment, or nostr:// and an npub, in at most 2,048 bytes",
    minLength: 0,
    maxLength: 2048,
    maxBytes: 2048,
    patterns: [
      /^(?:[Hh][Tt][Tt][Pp][Ss]:\/\/[^/?#@:][^/?#@]*(?:\/[^?#]*)?|nostr:\/\/npub1[02-9ac-hj-np-z]{58})$/u,
    ],
    forbidden: [/[\x00-\x20\x7f\\]/u],
    format: "mint",
  },
};

const nameValue: table.Value = {
  type: "text",
  reader: {
    expected: "text that is not empty",
    minLength: 1,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
};

const requestTransportObjectShape: table.ObjectShape = {
  type: "object",
  closed: true,
  properties: [
    { key: "t", shape: { type: "constant", json: '"nostr"' }, required: true },
    { key: "a", shape: { type: "text", value: nameValue }, required: true },
    { key: "g", shape: { type: "constant", json: '[["n","17"]]' }, required: true },
  ],
};

const paymentRequestObjectShape: table.ObjectShape = {
  type: "object",
  closed: true,
  properties: [
    { key: "i", shape: { type: "text", value: eventIdValue }, required: true },
    {
      key: "a",
      shape: { type: "integer", minimum: 0n, maximum: 18446744073709551615n },
      required: true,
    },
    { key: "u", shape: { type: "constant", json: '"sat"' }, required: true },
    { key: "s", shape: { type: "constant", json: "true" }, required: true },
    {
      key: "m",
      shape: {
        type: "array",
        items: { type: "text", value: privateMintValue },
        minItems: 1,
        maxItems: 32,
      },
      required: true,
    },
    { key: "d", shape: { type: "null" }, always: true },
    {
      key: "t",
      shape: { type: "array", items: requestTransportObjectShape, minItems: 1, maxItems: 1 },
      required: true,
    },
    { key: "nut10", shape: { type: "null" } },
  ],
};

const gitTargetClass: table.Class = {
  fields: [
    { name: "repo", type: "string", required: true },
    { name: "branch", type: "string", required: true },
  ],
};

const contributionClass: table.Class = {
  fields: [
    { name: "owner", type: "string", required: true },
    { name: "cloneUrl", type: "string", required: true },
    { name: "baseBranch", type: "string", required: true },
    { name: "baseOid", type: "string", required: true },
    { name: "accepts", type: { items: "string" }, required: true },
  ],
};

const offerClass: table.Class = {
  type: "offer",
  fields: [
    { name: "task", type: "string", required: true },
    { name: "output", type: "string", required: false, default: "text/plain" },
    { name: "amount", type: "bigint", required: true },
    { name: "deadline", type: "bigint", required: true },
    { name: "agent", type: "string", required: false },
    { name: "seller", type: "string", required: false },
    { name: "delivery", type: gitTargetClass, required: false },
    { name: "contribution", type: contributionClass, required: false },
    { name: "harnessFamily", type: "string", required: false },
    { name: "harnessModel", type: "string", required: false },
    { name: "capabilities", type: { items: "string" }, required: false, default: [] },
    { name: "checksEnv", type: "string", required: false },
    { name: "acceptsDelivery", type: { items: "string" }, required: false, default: [] },
    { name: "free", type: "boolean", required: false, default: false },
    { name: "job", type: "string", required: false },
    { name: "mint", type: "string", required: false },
  ],
};

const textValue: table.Value = {
  type: "text",
  reader: {
    expected: "text",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
  writer: {
    expected: "text that is not blank",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [
      /[^\t-\r \x85\xa0\u{1680}\u{2000}-\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}]/u,
    ],
    forbidden: [],
  },
};

const taskTagRule: table.TagRule = {
  form: '["i", <task>]',
  selector: { form: '["i"]', name: "i", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "i" }, { value: textValue, field: "task" }],
  fills: "elements",
  fields: ["task"],
};

const outputTagRule: table.TagRule = {
  form: '["output", <output>]',
  selector: { form: '["output"]', name: "output", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "output" }, { value: textValue, field: "output" }],
  fills: "elements",
  fields: ["output"],
};

const u64Value: table.Value = {
  type: "integer",
  reader: {
    expected: "a decimal from 0 to 18446744073709551615, with no sign, padding or fraction",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [
      /^(?:0|[1-9][0-9]{0,18}|1[0-7][0-9]{18}|18[0-3][0-9]{17}|184[0-3][0-9]{16}|1844[0-5][0-9]{15}|18446[0-6][0-9]{14}|184467[0-3][0-9]{13}|1844674[0-3][0-9]{12}|184467440[0-6][0-9]{10}|1844674407[0-2][0-9]{9}|18446744073[0-6][0-9]{8}|1844674407370[0-8][0-9]{6}|18446744073709[0-4][0-9]{5}|184467440737095[0-4][0-9]{4}|18446744073709550[0-9]{3}|18446744073709551[0-5][0-9]{2}|1844674407370955160[0-9]|1844674407370955161[0-5])$/u,
    ],
    forbidden: [/[^0-9]/u],
  },
};

const amountTagRule: table.TagRule = {
  form: '["amount", <amount>, "sat"]',
  selector: { form: '["amount"]', name: "amount", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "amount" }, { value: u64Value, field: "amount" }, { filler: "sat" }],
  fills: "elements",
  fields: ["amount"],
};

const deadlineTagRule: table.TagRule = {
  form: '["param", "deadline", <deadline>]',
  selector: {
    form: '["param", "deadline"]',
    name: "param",
    constants: [[1, "deadline"]],
    minItems: 2,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "deadline" }, { value: u64Value, field: "deadline" }],
  fills: "elements",
  fields: ["deadline"],
};

const agentValue: table.Value = {
  type: "text",
  reader: {
    expected: "text",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
  writer: {
    expected: 'a trimmed, lower-case agent name other than "any"',
    minLength: 1,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [
      /[A-Z]|^[\t-\r \x85\xa0\u{1680}\u{2000}-\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}]|[\t-\r \x85\xa0\u{1680}\u{2000}-\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}]$|^any$/u,
    ],
  },
};

const agentTagRule: table.TagRule = {
  form: '["param", "agent", <agent>]',
  selector: {
    form: '["param", "agent"]',
    name: "param",
    constants: [[1, "agent"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "agent" }, { value: agentValue, field: "agent" }],
  fills: "elements",
  fields: ["agent"],
};

const sellerTagRule: table.TagRule = {
  form: '["p", <seller>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue, field: "seller" }],
  fills: "elements",
  fields: ["seller"],
};

const deliveryGitTagRule: table.TagRule = {
  form: '["delivery", "git"]',
  selector: { form: '["delivery"]', name: "delivery", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "delivery" }, { filler: "git" }],
  fills: "elements",
  fields: [],
};

const repoUrlValue: table.Value = {
  type: "text",
  reader: {
    expected: "a repository URL that is not empty",
    minLength: 1,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
};

const repoTagRule: table.TagRule = {
  form: '["repo", <repo>]',
  selector: { form: '["repo"]', name: "repo", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "repo" }, { value: repoUrlValue, field: "repo" }],
  fills: "elements",
  fields: ["repo"],
};

const branchValue: table.Value = {
  type: "text",
  reader: {
    expected: 'a branch name that is not empty, has no leading "-" and no control character',
    minLength: 1,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [/^-|[\x00-\x1f\x7f]/u],
  },
};

const branchTagRule: table.TagRule = {
  form: '["branch", <branch>]',
  selector: { form: '["branch"]', name: "branch", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "branch" }, { value: branchValue, field: "branch" }],
  fills: "elements",
  fields: ["branch"],
};

const gitTargetGroup: table.Group = {
  name: "git-target",
  parts: [
    { type: "tag", write: "always", tag: deliveryGitTagRule },
    { type: "tag", write: "always", tag: repoTagRule },
    { type: "tag", write: "always", tag: branchTagRule },
  ],
  fields: ["delivery"],
  class: gitTargetClass,
};

const jobClassTagRule: table.TagRule = {
  form: '["job-class", "contribution"]',
  selector: { form: '["job-class"]', name: "job-class", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "job-class" }, { filler: "contribution" }],
  fills: "elements",
  fields: [],
};

const targetRepoTagRule: table.TagRule = {
  form: '["target-repo", <owner>, <clone_url>]',
  selector: {
    form: '["target-repo"]',
    name: "target-repo",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "target-repo" },
    { value: pubkeyValue, field: "owner" },
    { value: repoUrlValue, field: "cloneUrl" },
  ],
  fills: "elements",
  fields: ["owner", "cloneUrl"],
};

const gitSha1Value: table.Value = {
  type: "text",
  reader: {
    expected: "a git object id of 40 lower-case hex digits",
    minLength: 40,
    maxLength: 40,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{40}$/u],
    forbidden: [],
  },
};

const baseTagRule: table.TagRule = {
  form: '["base", <base_branch>, <base_oid>]',
  selector: { form: '["base"]', name: "base", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "base" },
    { value: branchValue, field: "baseBranch" },
    { value: gitSha1Value, field: "baseOid" },
  ],
  fills: "elements",
  fields: ["baseBranch", "baseOid"],
};

const acceptsTagRule: table.TagRule = {
  form: '["accepts", <accepts>…]',
  selector: { form: '["accepts"]', name: "accepts", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "accepts" }],
  fills: "elements",
  fields: ["accepts"],
  tail: { value: nameValue, field: "accepts" },
  contains: "fork",
};

const contributionGroup: table.Group = {
  name: "contribution",
  parts: [
    { type: "tag", write: "always", tag: jobClassTagRule },
    { type: "tag", write: "always", tag: targetRepoTagRule },
    { type: "tag", write: "always", tag: baseTagRule },
    { type: "tag", write: "always", tag: acceptsTagRule },
  ],
  fields: ["contribution"],
  class: contributionClass,
};

const offerLayout: table.Layout = {
  class: offerClass,
  parts: [
    { type: "tag", write: "always", tag: taskTagRule },
    { type: "tag", write: "always", tag: outputTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: deadlineTagRule },
    { type: "tag", write: "given", tag: agentTagRule },
    { type: "tag", write: "given", tag: sellerTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "group", write: "given", group: gitTargetGroup },
    { type: "group", write: "given", group: contributionGroup },
  ],
  rules: [],
};

const mobee0NamespaceTagRule: table.TagRule = {
  form: '["t", "mobee"]',
  selector: {
    form: '["t", "mobee"]',
    name: "t",
    constants: [[1, "mobee"]],
    minItems: 2,
    without: [],
  },
  minCount: 1,
  maxCount: Infinity,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "t" }, { filler: "mobee" }],
  fills: "elements",
  fields: [],
};

const mobee0VersionTagRule: table.TagRule = {
  form: '["v", "0"]',
  selector: { form: '["v"]', name: "v", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "v" }, { filler: "0" }],
  fills: "elements",
  fields: [],
};

const afterDeadlineCheck: table.Check = {
  type: "after",
  rule: "offer.deadline",
  problem: "The offer had expired when it was written",
  field: "deadline",
  others: ["createdAt"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const mobee0OfferForm: table.Form = {
  key: "offer",
  name: "offer",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 3401,
  author: "buyer",
  layout: offerLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [afterDeadlineCheck],
  sharesKind: false,
};

const harnessModelClass: table.Class = {
  fields: [
    { name: "family", type: "string", required: true },
    { name: "model", type: "string", required: true },
  ],
};

const claimClass: table.Class = {
  type: "claim",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "seller", type: "string", required: true },
    { name: "creq", type: "string", required: false },
    { name: "agents", type: { items: "string" }, required: false, default: [] },
    { name: "free", type: "boolean", required: false, default: false },
    { name: "harnessFamilies", type: { items: "string" }, required: false, default: [] },
    { name: "capabilities", type: { items: "string" }, required: false, default: [] },
    { name: "harnessModels", type: { items: harnessModelClass }, required: false, default: [] },
    { name: "session", type: "boolean", required: false, default: false },
    { name: "job", type: "string", required: false },
    { name: "contentId", type: "string", required: false },
    { name: "contentCommitment", type: "string", required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const statusProcessingTagRule: table.TagRule = {
  form: '["status", "processing"]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { filler: "processing" }],
  fills: "elements",
  fields: [],
};

const anyTextValue: table.Value = {
  type: "text",
  reader: {
    expected: "text",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
};

const offerAnyTagRule: table.TagRule = {
  form: '["e", <offer_id>, "", "root"]',
  selector: { form: '["e"]', name: "e", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "offerId" },
    { value: anyTextValue, filler: "" },
    { value: anyTextValue, filler: "root" },
  ],
  fills: "elements",
  fields: ["offerId"],
};

const partiesTagRule: table.TagRule = {
  form: '["p", <pubkey>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 2,
  maxCount: 2,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue }],
  fills: "parties",
  fields: ["buyer", "seller"],
};

const paymentRequestValue: table.Value = {
  type: "text",
  reader: {
    expected: "a payment request that starts with creqA or CREQB1",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^(?:creqA|creqb1|CREQB1)/u],
    forbidden: [],
  },
};

const creqTagRule: table.TagRule = {
  form: '["creq", <creq>]',
  selector: { form: '["creq"]', name: "creq", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "creq" }, { value: paymentRequestValue, field: "creq" }],
  fills: "elements",
  fields: ["creq"],
};

const mobeeAgentTagRule: table.TagRule = {
  form: '["mobee_agent", <agents>…]',
  selector: {
    form: '["mobee_agent"]',
    name: "mobee_agent",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "mobee_agent" }],
  fills: "elements",
  fields: ["agents"],
  tail: { value: nameValue, field: "agents" },
};

const claimLayout: table.Layout = {
  class: claimClass,
  parts: [
    { type: "tag", write: "always", tag: statusProcessingTagRule },
    { type: "tag", write: "always", tag: offerAnyTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "given", tag: creqTagRule },
    { type: "tag", write: "given", tag: mobeeAgentTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const authorSellerCheck: table.Check = {
  type: "author",
  rule: "tag.author",
  problem: "The seller writes this message, but neither party is its author",
  field: "seller",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const requestCreqCheck: table.Check = {
  type: "request",
  rule: "creq.format",
  problem: "The payment request cannot be read",
  field: "creq",
  others: ["offerId"],
  when: [{ field: "creq", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const mobee0ClaimForm: table.Form = {
  key: "claim",
  name: "claim",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 3402,
  author: "seller",
  layout: claimLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck, requestCreqCheck],
  sharesKind: false,
};

const awardClass: table.Class = {
  type: "award",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "claimId", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "seller", type: "string", required: true },
    { name: "job", type: "string", required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const statusAcceptedTagRule: table.TagRule = {
  form: '["status", "accepted"]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { filler: "accepted" }],
  fills: "elements",
  fields: [],
};

const offerRootTagRule: table.TagRule = {
  form: '["e", <offer_id>, "", "root"]',
  selector: {
    form: '["e", …, …, "root"]',
    name: "e",
    constants: [[3, "root"]],
    minItems: 4,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "offerId" },
    { value: anyTextValue, filler: "" },
    { filler: "root" },
  ],
  fills: "elements",
  fields: ["offerId"],
};

const claimTagRule: table.TagRule = {
  form: '["e", <claim_id>]',
  selector: {
    form: '["e"]',
    name: "e",
    constants: [],
    minItems: 1,
    without: [
      {
        form: '["e", …, …, "root"]',
        name: "e",
        constants: [[3, "root"]],
        minItems: 4,
        without: [],
      },
    ],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "e" }, { value: eventIdValue, field: "claimId" }],
  fills: "elements",
  fields: ["claimId"],
};

const awardLayout: table.Layout = {
  class: awardClass,
  parts: [
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: claimTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const authorBuyerCheck: table.Check = {
  type: "author",
  rule: "tag.author",
  problem: "The buyer writes this message, but neither party is its author",
  field: "buyer",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const mobee0AwardForm: table.Form = {
  key: "award",
  name: "award",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 3405,
  author: "buyer",
  layout: awardLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
};

const executionClass: table.Class = {
  fields: [
    { name: "harness", type: "string", required: true },
    { name: "usageTransport", type: "string", required: true },
    { name: "wallTimeMs", type: "bigint", required: true },
    { name: "model", type: "string", required: false },
    { name: "totalTokens", type: "bigint", required: false },
    { name: "inputTokens", type: "bigint", required: false },
    { name: "outputTokens", type: "bigint", required: false },
    { name: "reasoningTokens", type: "bigint", required: false },
    { name: "cacheReadTokens", type: "bigint", required: false },
    { name: "cacheWriteTokens", type: "bigint", required: false },
    { name: "costUsd", type: "string", required: false },
    { name: "costBasis", type: "string", required: false },
  ],
};

const usageClass: table.Class = {
  fields: [
    { name: "wallTimeMs", type: "bigint", required: false },
    { name: "inputTokens", type: "bigint", required: false },
    { name: "outputTokens", type: "bigint", required: false },
    { name: "totalTokens", type: "bigint", required: false },
  ],
};

const resultClass: table.Class = {
  type: "result",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "output", type: "string", required: false, default: "text/plain" },
    { name: "commit", type: "string", required: false },
    { name: "repo", type: "string", required: false },
    { name: "branch", type: "string", required: false },
    { name: "amount", type: "bigint", required: true },
    { name: "jobHash", type: "string", required: true },
    { name: "sellerSig", type: "string", required: true },
    { name: "execution", type: executionClass, required: false },
    { name: "contribution", type: contributionClass, required: false },
    { name: "contributionSig", type: "string", required: false },
    { name: "delivery", type: "string", required: false, default: "git" },
    { name: "followUpId", type: "string", required: false },
    { name: "turnStatus", type: "string", required: false },
    { name: "contextReset", type: "boolean", required: false, default: false },
    { name: "creq", type: "string", required: false },
    { name: "answer", type: "string", required: false },
    { name: "job", type: "string", required: false },
    { name: "awardId", type: "string", required: false },
    { name: "contentId", type: "string", required: false },
    { name: "contentCommitment", type: "string", required: false },
    { name: "envelope", type: "string", required: false },
    { name: "usage", type: usageClass, required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const buyerTagRule: table.TagRule = {
  form: '["p", <buyer>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue, field: "buyer" }],
  fills: "elements",
  fields: ["buyer"],
};

const commitValue: table.Value = {
  type: "text",
  reader: {
    expected: "40 or 64 lower-case hex digits",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/u],
    forbidden: [/[^0-9a-f]/u],
  },
  writer: {
    expected: "a git object id of 40 lower-case hex digits",
    minLength: 40,
    maxLength: 40,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{40}$/u],
    forbidden: [],
  },
};

const commitTagRule: table.TagRule = {
  form: '["commit", <commit>]',
  selector: { form: '["commit"]', name: "commit", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "commit" }, { value: commitValue, field: "commit" }],
  fills: "elements",
  fields: ["commit"],
};

const sha256Value: table.Value = {
  type: "text",
  reader: {
    expected: "a SHA-256 digest of 64 lower-case hex digits",
    minLength: 64,
    maxLength: 64,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{64}$/u],
    forbidden: [],
  },
};

const jobHashTagRule: table.TagRule = {
  form: '["job-hash", <job_hash>]',
  selector: { form: '["job-hash"]', name: "job-hash", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "job-hash" }, { value: sha256Value, field: "jobHash" }],
  fills: "elements",
  fields: ["jobHash"],
};

const sigSellerTagRule: table.TagRule = {
  form: '["sig", "seller", <seller_sig>]',
  selector: {
    form: '["sig", "seller"]',
    name: "sig",
    constants: [[1, "seller"]],
    minItems: 2,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "sig" },
    { filler: "seller" },
    { value: signatureValue, field: "sellerSig" },
  ],
  fills: "elements",
  fields: ["sellerSig"],
};

const harnessTagRule: table.TagRule = {
  form: '["harness", <harness>]',
  selector: { form: '["harness"]', name: "harness", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "harness" }, { value: nameValue, field: "harness" }],
  fills: "elements",
  fields: ["harness"],
};

const usageTransportTagRule: table.TagRule = {
  form: '["usage_transport", <usage_transport>]',
  selector: {
    form: '["usage_transport"]',
    name: "usage_transport",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "usage_transport" }, { value: nameValue, field: "usageTransport" }],
  fills: "elements",
  fields: ["usageTransport"],
};

const metadataTrustTagRule: table.TagRule = {
  form: '["metadata_trust", "seller-claimed"]',
  selector: {
    form: '["metadata_trust"]',
    name: "metadata_trust",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "metadata_trust" }, { filler: "seller-claimed" }],
  fills: "elements",
  fields: [],
};

const wallTimeTagRule: table.TagRule = {
  form: '["wall_time", <wall_time_ms>, "ms"]',
  selector: { form: '["wall_time"]', name: "wall_time", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "wall_time" }, { value: u64Value, field: "wallTimeMs" }, { filler: "ms" }],
  fills: "elements",
  fields: ["wallTimeMs"],
};

const modelTagRule: table.TagRule = {
  form: '["model", <model>]',
  selector: { form: '["model"]', name: "model", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "model" }, { value: nameValue, field: "model" }],
  fills: "elements",
  fields: ["model"],
};

const tokensTotalTagRule: table.TagRule = {
  form: '["tokens", <total_tokens>, "total"]',
  selector: {
    form: '["tokens", …, "total"]',
    name: "tokens",
    constants: [[2, "total"]],
    minItems: 3,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "tokens" }, { value: u64Value, field: "totalTokens" }, { filler: "total" }],
  fills: "elements",
  fields: ["totalTokens"],
};

const tokensInputTagRule: table.TagRule = {
  form: '["tokens", <input_tokens>, "input"]',
  selector: {
    form: '["tokens", …, "input"]',
    name: "tokens",
    constants: [[2, "input"]],
    minItems: 3,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "tokens" }, { value: u64Value, field: "inputTokens" }, { filler: "input" }],
  fills: "elements",
  fields: ["inputTokens"],
};

const tokensOutputTagRule: table.TagRule = {
  form: '["tokens", <output_tokens>, "output"]',
  selector: {
    form: '["tokens", …, "output"]',
    name: "tokens",
    constants: [[2, "output"]],
    minItems: 3,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "tokens" },
    { value: u64Value, field: "outputTokens" },
    { filler: "output" },
  ],
  fills: "elements",
  fields: ["outputTokens"],
};

const tokensReasoningTagRule: table.TagRule = {
  form: '["tokens", <reasoning_tokens>, "reasoning"]',
  selector: {
    form: '["tokens", …, "reasoning"]',
    name: "tokens",
    constants: [[2, "reasoning"]],
    minItems: 3,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "tokens" },
    { value: u64Value, field: "reasoningTokens" },
    { filler: "reasoning" },
  ],
  fills: "elements",
  fields: ["reasoningTokens"],
};

const tokensCacheReadTagRule: table.TagRule = {
  form: '["tokens", <cache_read_tokens>, "cache_read"]',
  selector: {
    form: '["tokens", …, "cache_read"]',
    name: "tokens",
    constants: [[2, "cache_read"]],
    minItems: 3,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "tokens" },
    { value: u64Value, field: "cacheReadTokens" },
    { filler: "cache_read" },
  ],
  fills: "elements",
  fields: ["cacheReadTokens"],
};

const tokensCacheWriteTagRule: table.TagRule = {
  form: '["tokens", <cache_write_tokens>, "cache_write"]',
  selector: {
    form: '["tokens", …, "cache_write"]',
    name: "tokens",
    constants: [[2, "cache_write"]],
    minItems: 3,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "tokens" },
    { value: u64Value, field: "cacheWriteTokens" },
    { filler: "cache_write" },
  ],
  fills: "elements",
  fields: ["cacheWriteTokens"],
};

const decimalValue: table.Value = {
  type: "text",
  reader: {
    expected: "a decimal such as 0.25, with no sign or exponent",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^(?:0|[1-9][0-9]*)(?:[.][0-9]+)?$/u],
    forbidden: [/[^0-9.]/u],
  },
};

const costBasisValue: table.Value = {
  type: "text",
  reader: {
    expected: '"harness-reported-usd" or "harness-reported-notional"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["harness-reported-usd", "harness-reported-notional"],
  },
};

const costTagRule: table.TagRule = {
  form: '["cost", <cost_usd>, "usd", <cost_basis>]',
  selector: { form: '["cost"]', name: "cost", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "cost" },
    { value: decimalValue, field: "costUsd" },
    { filler: "usd" },
    { value: costBasisValue, field: "costBasis" },
  ],
  fills: "elements",
  fields: ["costUsd", "costBasis"],
};

const executionGroup: table.Group = {
  name: "execution",
  parts: [
    { type: "tag", write: "always", tag: harnessTagRule },
    { type: "tag", write: "always", tag: usageTransportTagRule },
    { type: "tag", write: "always", tag: metadataTrustTagRule },
    { type: "tag", write: "always", tag: wallTimeTagRule },
    { type: "tag", write: "given", tag: modelTagRule },
    { type: "tag", write: "given", tag: tokensTotalTagRule },
    { type: "tag", write: "given", tag: tokensInputTagRule },
    { type: "tag", write: "given", tag: tokensOutputTagRule },
    { type: "tag", write: "given", tag: tokensReasoningTagRule },
    { type: "tag", write: "given", tag: tokensCacheReadTagRule },
    { type: "tag", write: "given", tag: tokensCacheWriteTagRule },
    { type: "tag", write: "given", tag: costTagRule },
  ],
  fields: ["execution"],
  class: executionClass,
};

const sigContributionTagRule: table.TagRule = {
  form: '["sig", "seller-contribution", <contribution_sig>]',
  selector: {
    form: '["sig", "seller-contribution"]',
    name: "sig",
    constants: [[1, "seller-contribution"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "sig" },
    { filler: "seller-contribution" },
    { value: signatureValue, field: "contributionSig" },
  ],
  fills: "elements",
  fields: ["contributionSig"],
};

const signedContributionRule: table.Rule = {
  description: "A result that echoes a contribution signs it, and no other result does.",
  when: { form: '["job-class"]', name: "job-class", constants: [], minItems: 1, without: [] },
  demands: [
    {
      selector: {
        form: '["sig", "seller-contribution"]',
        name: "sig",
        constants: [[1, "seller-contribution"]],
        minItems: 2,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [
    {
      selector: {
        form: '["sig", "seller-contribution"]',
        name: "sig",
        constants: [[1, "seller-contribution"]],
        minItems: 2,
        without: [],
      },
      present: false,
    },
  ],
};

const resultLayout: table.Layout = {
  class: resultClass,
  parts: [
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: buyerTagRule },
    { type: "tag", write: "always", tag: deliveryGitTagRule },
    { type: "tag", write: "always", tag: outputTagRule },
    { type: "tag", write: "given", tag: commitTagRule },
    { type: "tag", write: "given", tag: repoTagRule },
    { type: "tag", write: "given", tag: branchTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "group", write: "given", group: executionGroup },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "group", write: "given", group: contributionGroup },
    { type: "tag", write: "given", tag: sigContributionTagRule },
  ],
  rules: [signedContributionRule],
  content: { value: anyTextValue, template: ["delivery commit ", { term: "commit" }] },
};

const signatureContributionSigCheck: table.Check = {
  type: "signature",
  rule: "contribution.signature",
  problem: "The contribution signature does not fit the result's own tags",
  field: "contributionSig",
  others: ["author"],
  when: [
    { field: "contribution", values: [] },
    { field: "contributionSig", values: [] },
    { field: "commit", values: [] },
    { field: "repo", values: [] },
    { field: "branch", values: [] },
  ],
  unless: [],
  choices: [],
  number: 0,
  preimage: "contribution",
  terms: {
    offerId: "offerId",
    seller: "author",
    owner: "contribution.owner",
    cloneUrl: "contribution.cloneUrl",
    baseOid: "contribution.baseOid",
    repo: "repo",
    branch: "branch",
    commit: "commit",
  },
  writers: false,
};

const onlyContributionAcceptsCheck: table.Check = {
  type: "only",
  rule: "canonical.form",
  problem: "The result echoes other forms of delivery than a fork",
  field: "contribution.accepts",
  others: [],
  when: [],
  unless: [],
  choices: ["fork"],
  number: 0,
  terms: {},
  writers: true,
};

const sumExecutionTotalTokensCheck: table.Check = {
  type: "sum",
  rule: "execution.total",
  problem: "The total is not the sum of the input, output and reasoning counts",
  field: "execution.totalTokens",
  others: ["execution.inputTokens", "execution.outputTokens", "execution.reasoningTokens"],
  when: [
    { field: "execution.totalTokens", values: [] },
    { field: "execution.inputTokens", values: [] },
    { field: "execution.outputTokens", values: [] },
  ],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const mobee0ResultForm: table.Form = {
  key: "result",
  name: "result",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 3403,
  author: "seller",
  layout: resultLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [
    signatureContributionSigCheck,
    onlyContributionAcceptsCheck,
    sumExecutionTotalTokensCheck,
  ],
  sharesKind: false,
};

const acceptClass: table.Class = {
  type: "accept",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "claimId", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "seller", type: "string", required: true },
    { name: "resultId", type: "string", required: false },
    { name: "job", type: "string", required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const acceptLayout: table.Layout = {
  class: acceptClass,
  parts: [
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: claimTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const mobee0AcceptForm: table.Form = {
  key: "accept",
  name: "accept",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 3406,
  author: "buyer",
  layout: acceptLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
};

const feedbackClass: table.Class = {
  type: "feedback",
  fields: [
    { name: "status", type: "string", required: false, default: "error" },
    { name: "offerId", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "seller", type: "string", required: true },
    { name: "reasonCode", type: "string", required: false },
    { name: "content", type: "string", required: false, default: "" },
    { name: "reasonDetail", type: "string", required: false },
    { name: "followUpId", type: "string", required: false },
    { name: "job", type: "string", required: false },
    { name: "awardId", type: "string", required: false },
    { name: "contentId", type: "string", required: false },
    { name: "contentCommitment", type: "string", required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const feedbackStatusValue: table.Value = {
  type: "text",
  reader: {
    expected: '"error" or "refusal" or "claim_released" or "progress"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["error", "refusal", "claim_released", "progress"],
  },
  writer: {
    expected: '"error"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["error"],
  },
};

const statusFeedbackTagRule: table.TagRule = {
  form: '["status", <status>]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { value: feedbackStatusValue, field: "status" }],
  fills: "elements",
  fields: ["status"],
};

const feedbackCodeValue: table.Value = {
  type: "text",
  reader: {
    expected: "a reason code that is not empty",
    minLength: 1,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
};

const feedbackCodeTagRule: table.TagRule = {
  form: '["reason_code", <reason_code>]',
  selector: {
    form: '["reason_code"]',
    name: "reason_code",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "reason_code" }, { value: feedbackCodeValue, field: "reasonCode" }],
  fills: "elements",
  fields: ["reasonCode"],
};

const feedbackLayout: table.Layout = {
  class: feedbackClass,
  parts: [
    { type: "tag", write: "always", tag: statusFeedbackTagRule },
    { type: "tag", write: "always", tag: offerAnyTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "given", tag: feedbackCodeTagRule, expected: true },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
  content: { value: anyTextValue, field: "content" },
};

const mobee0FeedbackForm: table.Form = {
  key: "feedback",
  name: "feedback",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 3404,
  author: "seller",
  layout: feedbackLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck],
  sharesKind: false,
};

const receiptClass: table.Class = {
  type: "receipt",
  fields: [
    { name: "jobHash", type: "string", required: true },
    { name: "amount", type: "bigint", required: true },
    { name: "offerId", type: "string", required: true },
    { name: "resultId", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "seller", type: "string", required: true },
    { name: "mint", type: "string", required: true },
    { name: "sellerSig", type: "string", required: true },
    { name: "buyerSig", type: "string", required: true },
    { name: "creqHash", type: "string", required: false },
    { name: "deliveryHash", type: "string", required: false },
    { name: "deliveryKind", type: "string", required: false },
    { name: "execution", type: executionClass, required: false },
    { name: "job", type: "string", required: false },
    { name: "usage", type: usageClass, required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const resultTagRule: table.TagRule = {
  form: '["e", <result_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "resultId" },
    { value: anyTextValue, filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["resultId"],
};

const normalMintUrlValue: table.Value = {
  type: "text",
  reader: {
    expected: "a mint URL, such as https://mint.example",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/:\/\//u],
    forbidden: [],
  },
  writer: {
    expected: 'a mint URL with its scheme and host in lower case and no trailing "/"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^[^A-Z/]+:\/\/[^A-Z/]+(?:\/|$)/u],
    forbidden: [/\/$/u],
  },
};

const mintTagRule: table.TagRule = {
  form: '["mint", <mint>]',
  selector: { form: '["mint"]', name: "mint", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "mint" }, { value: normalMintUrlValue, field: "mint" }],
  fills: "elements",
  fields: ["mint"],
};

const sigBuyerTagRule: table.TagRule = {
  form: '["sig", "buyer", <buyer_sig>]',
  selector: {
    form: '["sig", "buyer"]',
    name: "sig",
    constants: [[1, "buyer"]],
    minItems: 2,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "sig" }, { filler: "buyer" }, { value: signatureValue, field: "buyerSig" }],
  fills: "elements",
  fields: ["buyerSig"],
};

const creqHashTagRule: table.TagRule = {
  form: '["creq-hash", <creq_hash>]',
  selector: { form: '["creq-hash"]', name: "creq-hash", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "creq-hash" }, { value: sha256Value, field: "creqHash" }],
  fills: "elements",
  fields: ["creqHash"],
};

const deliveryCommitTagRule: table.TagRule = {
  form: '["delivery_integrity_hash", <delivery_hash>]',
  selector: {
    form: '["delivery_integrity_hash"]',
    name: "delivery_integrity_hash",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "delivery_integrity_hash" }, { value: commitValue, field: "deliveryHash" }],
  fills: "elements",
  fields: ["deliveryHash"],
};

const deliveryKindValue: table.Value = {
  type: "text",
  reader: {
    expected: '"fork"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["fork"],
  },
};

const deliveryKindForkTagRule: table.TagRule = {
  form: '["delivery_kind", <delivery_kind>]',
  selector: {
    form: '["delivery_kind"]',
    name: "delivery_kind",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "delivery_kind" }, { value: deliveryKindValue, field: "deliveryKind" }],
  fills: "elements",
  fields: ["deliveryKind"],
};

const paidCommitGroup: table.Group = {
  name: "paid-commit",
  parts: [
    { type: "tag", write: "given", tag: deliveryCommitTagRule },
    { type: "tag", write: "given", tag: deliveryKindForkTagRule },
  ],
  fields: ["deliveryHash", "deliveryKind"],
};

const receiptLayout: table.Layout = {
  class: receiptClass,
  parts: [
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: resultTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "always", tag: mintTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "tag", write: "always", tag: sigBuyerTagRule },
    { type: "tag", write: "given", tag: creqHashTagRule, expected: true },
    { type: "group", write: "given", group: paidCommitGroup, expected: true },
    { type: "group", write: "never", group: executionGroup },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const presentDeliveryHashCheck: table.Check = {
  type: "present",
  rule: "receipt.unverifiable",
  problem: "The receipt names no delivery, so its co-signatures cannot be checked alone",
  field: "deliveryHash",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const signatureSellerSigCheck: table.Check = {
  type: "signature",
  rule: "receipt.cosignature",
  problem: "The seller's co-signature does not fit the receipt's own tags",
  field: "sellerSig",
  others: ["seller"],
  when: [{ field: "deliveryHash", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  preimage: "receipt",
  terms: {
    jobHash: "jobHash",
    offerId: "offerId",
    amount: "amount",
    buyer: "buyer",
    seller: "seller",
    deliveryHash: "deliveryHash",
    deliveryKind: "deliveryKind",
    creqHash: "creqHash",
  },
  writers: false,
};

const signatureBuyerSigCheck: table.Check = {
  type: "signature",
  rule: "receipt.cosignature",
  problem: "The buyer's co-signature does not fit the receipt's own tags",
  field: "buyerSig",
  others: ["buyer"],
  when: [{ field: "deliveryHash", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  preimage: "receipt",
  terms: {
    jobHash: "jobHash",
    offerId: "offerId",
    amount: "amount",
    buyer: "buyer",
    seller: "seller",
    deliveryHash: "deliveryHash",
    deliveryKind: "deliveryKind",
    creqHash: "creqHash",
  },
  writers: false,
};

const mobee0ReceiptForm: table.Form = {
  key: "receipt",
  name: "receipt",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 3400,
  author: "buyer",
  layout: receiptLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [
    authorBuyerCheck,
    presentDeliveryHashCheck,
    signatureSellerSigCheck,
    signatureBuyerSigCheck,
  ],
  sharesKind: false,
};

const heartbeatClass: table.Class = {
  type: "heartbeat",
  fields: [
    { name: "accepting", type: "boolean", required: true },
    { name: "queueDepth", type: "integer", required: true },
    { name: "rate", type: "bigint", required: true },
    { name: "agents", type: { items: "string" }, required: false, default: [] },
    { name: "inFlight", type: "integer", required: false },
    { name: "acceptedMints", type: { items: "string" }, required: false, default: [] },
    { name: "takesFree", type: "boolean", required: false, default: false },
    { name: "admitsPool", type: "string", required: false },
    { name: "admitsTargeted", type: "string", required: false },
    { name: "slots", type: "integer", required: false },
    { name: "freeSlots", type: "integer", required: false },
    { name: "serving", type: "string", required: false },
    { name: "notServing", type: "boolean", required: false, default: false },
    { name: "harnessFamilies", type: { items: "string" }, required: false, default: [] },
    { name: "capabilities", type: { items: "string" }, required: false, default: [] },
    { name: "harnessModels", type: { items: harnessModelClass }, required: false, default: [] },
    { name: "harnessVariant", type: "string", required: false },
    { name: "hardware", type: "string", required: false },
  ],
};

const mobee0AddressTagRule: table.TagRule = {
  form: '["d", "mobee-seller"]',
  selector: { form: '["d"]', name: "d", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "d" }, { filler: "mobee-seller" }],
  fills: "elements",
  fields: [],
};

const yesNoValue: table.Value = {
  type: "boolean",
  reader: {
    expected: '"y" or "n"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["y", "n"],
  },
};

const acceptingTagRule: table.TagRule = {
  form: '["accepting", <accepting>]',
  selector: { form: '["accepting"]', name: "accepting", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "accepting" }, { value: yesNoValue, field: "accepting" }],
  fills: "elements",
  fields: ["accepting"],
};

const u32Value: table.Value = {
  type: "integer",
  reader: {
    expected: "a decimal from 0 to 4294967295, with no sign, padding or fraction",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [
      /^(?:0|[1-9][0-9]{0,8}|[1-3][0-9]{9}|4[0-1][0-9]{8}|42[0-8][0-9]{7}|429[0-3][0-9]{6}|4294[0-8][0-9]{5}|42949[0-5][0-9]{4}|429496[0-6][0-9]{3}|4294967[0-1][0-9]{2}|42949672[0-8][0-9]|429496729[0-5])$/u,
    ],
    forbidden: [/[^0-9]/u],
  },
};

const queueDepthTagRule: table.TagRule = {
  form: '["queue_depth", <queue_depth>]',
  selector: {
    form: '["queue_depth"]',
    name: "queue_depth",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "queue_depth" }, { value: u32Value, field: "queueDepth" }],
  fills: "elements",
  fields: ["queueDepth"],
};

const rateTagRule: table.TagRule = {
  form: '["rate", <rate>]',
  selector: { form: '["rate"]', name: "rate", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "rate" }, { value: u64Value, field: "rate" }],
  fills: "elements",
  fields: ["rate"],
};

const heartbeatLayout: table.Layout = {
  class: heartbeatClass,
  parts: [
    { type: "tag", write: "always", tag: mobee0AddressTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "never", of: "version" },
    { type: "tag", write: "always", tag: acceptingTagRule },
    { type: "tag", write: "always", tag: queueDepthTagRule },
    { type: "tag", write: "always", tag: rateTagRule },
    { type: "identity", write: "always", of: "versions" },
    { type: "tag", write: "given", tag: mobeeAgentTagRule },
  ],
  rules: [],
};

const mobee0OptionalVersionTagRule: table.TagRule = {
  form: '["v", "0"]',
  selector: { form: '["v"]', name: "v", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "v" }, { filler: "0" }],
  fills: "elements",
  fields: [],
};

const mobee0VersionsTagRule: table.TagRule = {
  form: '["protocol_versions", "0"]',
  selector: {
    form: '["protocol_versions"]',
    name: "protocol_versions",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "protocol_versions" }, { value: anyTextValue, filler: "0" }],
  fills: "elements",
  fields: [],
  contains: "0",
};

const mobee0HeartbeatForm: table.Form = {
  key: "heartbeat",
  name: "heartbeat",
  profile: "mobee-0",
  namespace: "mobee",
  version: "0",
  kind: 30340,
  author: "seller",
  layout: heartbeatLayout,
  identity: [mobee0NamespaceTagRule, mobee0OptionalVersionTagRule, mobee0VersionsTagRule],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
};

const keysetIdValue: table.Value = {
  type: "text",
  reader: {
    expected: "a keyset id in lower-case hex",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^(?:[0-9a-f]{2})+$/u],
    forbidden: [/[^0-9a-f]/u],
  },
};

const curvePointValue: table.Value = {
  type: "text",
  reader: {
    expected: "a compressed point of 66 lower-case hex digits",
    minLength: 66,
    maxLength: 66,
    maxBytes: Infinity,
    patterns: [/^0[23][0-9a-f]{64}$/u],
    forbidden: [],
  },
};

const hex32Value: table.Value = {
  type: "text",
  reader: {
    expected: "64 lower-case hex digits",
    minLength: 64,
    maxLength: 64,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{64}$/u],
    forbidden: [],
  },
};

const dleqClass: table.Class = {
  fields: [
    { name: "e", type: "string", required: true },
    { name: "s", type: "string", required: true },
    { name: "r", type: "string", required: true },
  ],
};

const dleqObjectShape: table.ObjectShape = {
  type: "object",
  class: dleqClass,
  properties: [
    { key: "e", shape: { type: "text", value: hex32Value }, field: "e", required: true },
    { key: "s", shape: { type: "text", value: hex32Value }, field: "s", required: true },
    { key: "r", shape: { type: "text", value: hex32Value }, field: "r", required: true },
  ],
};

const proofClass: table.Class = {
  fields: [
    { name: "amount", type: "bigint", required: true },
    { name: "keysetId", type: "string", required: true },
    { name: "secret", type: "string", required: true },
    { name: "signature", type: "string", required: true },
    { name: "witness", type: "string", required: false },
    { name: "dleq", type: dleqClass, required: false },
    { name: "p2pkE", type: "string", required: false },
  ],
};

const proofObjectShape: table.ObjectShape = {
  type: "object",
  class: proofClass,
  properties: [
    {
      key: "amount",
      shape: { type: "integer", minimum: 1n, maximum: 18446744073709551615n },
      field: "amount",
      required: true,
    },
    { key: "id", shape: { type: "text", value: keysetIdValue }, field: "keysetId", required: true },
    { key: "secret", shape: { type: "text", value: nameValue }, field: "secret", required: true },
    {
      key: "C",
      shape: { type: "text", value: curvePointValue },
      field: "signature",
      required: true,
    },
    {
      key: "witness",
      shape: { type: "choice", options: [{ type: "text", value: anyTextValue }, { type: "null" }] },
      field: "witness",
    },
    {
      key: "dleq",
      shape: { type: "choice", options: [dleqObjectShape, { type: "null" }] },
      field: "dleq",
    },
    {
      key: "p2pk_e",
      shape: {
        type: "choice",
        options: [{ type: "text", value: curvePointValue }, { type: "null" }],
      },
      field: "p2pkE",
    },
  ],
};

const paymentClass: table.Class = {
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "memo", type: "string", required: false },
    { name: "mint", type: "string", required: true },
    { name: "proofs", type: { items: proofClass }, required: true },
  ],
};

const paymentObjectShape: table.ObjectShape = {
  type: "object",
  class: paymentClass,
  properties: [
    { key: "id", shape: { type: "text", value: eventIdValue }, field: "offerId", required: true },
    {
      key: "memo",
      shape: { type: "choice", options: [{ type: "text", value: anyTextValue }, { type: "null" }] },
      field: "memo",
      always: true,
    },
    {
      key: "mint",
      shape: { type: "text", value: normalMintUrlValue },
      field: "mint",
      required: true,
    },
    { key: "unit", shape: { type: "constant", json: '"sat"' }, required: true },
    {
      key: "proofs",
      shape: { type: "array", items: proofObjectShape, minItems: 1 },
      field: "proofs",
      required: true,
    },
  ],
};

const unmarkedClaimTagRule: table.TagRule = {
  form: '["e", <claim_id>]',
  selector: {
    form: '["e"]',
    name: "e",
    constants: [],
    minItems: 1,
    without: [
      {
        form: '["e", …, …, "reply"]',
        name: "e",
        constants: [[3, "reply"]],
        minItems: 4,
        without: [],
      },
      {
        form: '["e", …, …, "root"]',
        name: "e",
        constants: [[3, "root"]],
        minItems: 4,
        without: [],
      },
    ],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "e" }, { value: eventIdValue, field: "claimId" }],
  fills: "elements",
  fields: ["claimId"],
};

const turnAcceptLayout: table.Layout = {
  class: acceptClass,
  parts: [
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: unmarkedClaimTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "given", tag: resultTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const maxplayer1NamespaceTagRule: table.TagRule = {
  form: '["t", "maxplayer"]',
  selector: {
    form: '["t", "maxplayer"]',
    name: "t",
    constants: [[1, "maxplayer"]],
    minItems: 2,
    without: [],
  },
  minCount: 1,
  maxCount: Infinity,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "t" }, { filler: "maxplayer" }],
  fills: "elements",
  fields: [],
};

const maxplayer1VersionTagRule: table.TagRule = {
  form: '["v", "1"]',
  selector: { form: '["v"]', name: "v", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "v" }, { filler: "1" }],
  fills: "elements",
  fields: [],
};

const maxplayer1TurnAcceptForm: table.Form = {
  key: "turn-accept",
  name: "accept",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3406,
  author: "buyer",
  layout: turnAcceptLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [
    {
      form: '["e", …, …, "reply"]',
      name: "e",
      constants: [[3, "reply"]],
      minItems: 4,
      without: [],
    },
    {
      form: '["e"]',
      name: "e",
      constants: [],
      minItems: 1,
      without: [
        {
          form: '["e", …, …, "reply"]',
          name: "e",
          constants: [[3, "reply"]],
          minItems: 4,
          without: [],
        },
        {
          form: '["e", …, …, "root"]',
          name: "e",
          constants: [[3, "root"]],
          minItems: 4,
          without: [],
        },
      ],
    },
  ],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
  chosenBy: "resultId",
};

const laterFeedbackStatusValue: table.Value = {
  type: "text",
  reader: {
    expected: '"error" or "refusal" or "claim_released" or "progress"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["error", "refusal", "claim_released", "progress"],
  },
  writer: {
    expected: '"error" or "refusal"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["error", "refusal"],
  },
};

const statusLaterFeedbackTagRule: table.TagRule = {
  form: '["status", <status>]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { value: laterFeedbackStatusValue, field: "status" }],
  fills: "elements",
  fields: ["status"],
};

const followUpTagRule: table.TagRule = {
  form: '["e", <follow_up_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "followUpId" },
    { value: anyTextValue, filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["followUpId"],
};

const feedbackDetailTagRule: table.TagRule = {
  form: '["reason_detail", <reason_detail>]',
  selector: {
    form: '["reason_detail"]',
    name: "reason_detail",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "reason_detail" }, { value: nameValue, field: "reasonDetail" }],
  fills: "elements",
  fields: ["reasonDetail"],
};

const turnFeedbackLayout: table.Layout = {
  class: feedbackClass,
  parts: [
    { type: "tag", write: "always", tag: statusLaterFeedbackTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "given", tag: feedbackCodeTagRule, expected: true },
    { type: "tag", write: "given", tag: followUpTagRule, anyPlace: true },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: feedbackDetailTagRule },
  ],
  rules: [],
  content: { value: anyTextValue, field: "content" },
};

const oneOfStatusCheck: table.Check = {
  type: "one-of",
  rule: "canonical.form",
  problem: "Writers send another status with this reason code",
  field: "status",
  others: [],
  when: [],
  unless: [
    { field: "reasonCode", values: ["capability_missing", "session_expired", "turn_too_large"] },
  ],
  choices: ["error"],
  number: 0,
  terms: {},
  writers: true,
};

const maxplayer1TurnFeedbackForm: table.Form = {
  key: "turn-feedback",
  name: "feedback",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3404,
  author: "seller",
  layout: turnFeedbackLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [
    {
      form: '["e", …, …, "reply"]',
      name: "e",
      constants: [[3, "reply"]],
      minItems: 4,
      without: [],
    },
    { form: '["e", …, …, "root"]', name: "e", constants: [[3, "root"]], minItems: 4, without: [] },
  ],
  without: [],
  checks: [authorSellerCheck, oneOfStatusCheck],
  sharesKind: false,
  chosenBy: "followUpId",
};

const askedFamilyTagRule: table.TagRule = {
  form: '["param", "harness_family", <harness_family>]',
  selector: {
    form: '["param", "harness_family"]',
    name: "param",
    constants: [[1, "harness_family"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "param" },
    { filler: "harness_family" },
    { value: nameValue, field: "harnessFamily" },
  ],
  fills: "elements",
  fields: ["harnessFamily"],
};

const askedModelTagRule: table.TagRule = {
  form: '["param", "harness_model", <harness_model>]',
  selector: {
    form: '["param", "harness_model"]',
    name: "param",
    constants: [[1, "harness_model"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "param" },
    { filler: "harness_model" },
    { value: nameValue, field: "harnessModel" },
  ],
  fills: "elements",
  fields: ["harnessModel"],
};

const askedCapabilitiesTagRule: table.TagRule = {
  form: '["param", "capability", <capabilities>…]',
  selector: {
    form: '["param", "capability"]',
    name: "param",
    constants: [[1, "capability"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "capability" }],
  fills: "elements",
  fields: ["capabilities"],
  tail: { value: nameValue, field: "capabilities" },
};

const checksEnvTagRule: table.TagRule = {
  form: '["param", "checks-env", <checks_env>]',
  selector: {
    form: '["param", "checks-env"]',
    name: "param",
    constants: [[1, "checks-env"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "param" },
    { filler: "checks-env" },
    { value: nameValue, field: "checksEnv" },
  ],
  fills: "elements",
  fields: ["checksEnv"],
};

const acceptsDeliveryTagRule: table.TagRule = {
  form: '["param", "accepts-delivery", <accepts_delivery>…]',
  selector: {
    form: '["param", "accepts-delivery"]',
    name: "param",
    constants: [[1, "accepts-delivery"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "accepts-delivery" }],
  fills: "elements",
  fields: ["acceptsDelivery"],
  tail: { value: nameValue, field: "acceptsDelivery" },
};

const freeOfferTagRule: table.TagRule = {
  form: '["param", "payment", "none"]',
  selector: {
    form: '["param", "payment"]',
    name: "param",
    constants: [[1, "payment"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "payment" }, { filler: "none" }],
  fills: "flag",
  fields: ["free"],
};

const freeOfferRule: table.Rule = {
  description: "A free job's amount is 0.",
  when: {
    form: '["param", "payment"]',
    name: "param",
    constants: [[1, "payment"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: {
        form: '["amount", "0"]',
        name: "amount",
        constants: [[1, "0"]],
        minItems: 2,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [],
};

const modelNeedsAgentRule: table.Rule = {
  description: "An offer that asks for a model names the agent too.",
  when: {
    form: '["param", "harness_model"]',
    name: "param",
    constants: [[1, "harness_model"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: {
        form: '["param", "agent"]',
        name: "param",
        constants: [[1, "agent"]],
        minItems: 2,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [],
};

const maxplayer1OfferLayout: table.Layout = {
  class: offerClass,
  parts: [
    { type: "tag", write: "always", tag: taskTagRule },
    { type: "tag", write: "always", tag: outputTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: deadlineTagRule },
    { type: "tag", write: "given", tag: agentTagRule },
    { type: "tag", write: "given", tag: askedFamilyTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: askedModelTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: askedCapabilitiesTagRule },
    { type: "tag", write: "given", tag: checksEnvTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: acceptsDeliveryTagRule },
    { type: "tag", write: "given", tag: freeOfferTagRule },
    { type: "tag", write: "given", tag: sellerTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "group", write: "given", group: gitTargetGroup },
    { type: "group", write: "given", group: contributionGroup },
  ],
  rules: [freeOfferRule, modelNeedsAgentRule],
};

const oneOfHarnessFamilyCheck: table.Check = {
  type: "one-of",
  rule: "tag.conflict",
  problem: "The offer asks for the agent claude, which is of another family",
  field: "harnessFamily",
  others: [],
  when: [{ field: "agent", values: ["claude"] }],
  unless: [],
  choices: ["claude-code"],
  number: 0,
  terms: {},
  writers: false,
};

const oneOfHarnessFamily2Check: table.Check = {
  type: "one-of",
  rule: "tag.conflict",
  problem: "The offer asks for the agent codex, which is of another family",
  field: "harnessFamily",
  others: [],
  when: [{ field: "agent", values: ["codex"] }],
  unless: [],
  choices: ["codex"],
  number: 0,
  terms: {},
  writers: false,
};

const oneOfHarnessFamily3Check: table.Check = {
  type: "one-of",
  rule: "tag.conflict",
  problem: "The offer asks for the agent cursor, which is of another family",
  field: "harnessFamily",
  others: [],
  when: [{ field: "agent", values: ["cursor"] }],
  unless: [],
  choices: ["cursor"],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1OfferForm: table.Form = {
  key: "offer",
  name: "offer",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3401,
  author: "buyer",
  layout: maxplayer1OfferLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [
    afterDeadlineCheck,
    oneOfHarnessFamilyCheck,
    oneOfHarnessFamily2Check,
    oneOfHarnessFamily3Check,
  ],
  sharesKind: false,
};

const optionalCreqTagRule: table.TagRule = {
  form: '["creq", <creq>]',
  selector: { form: '["creq"]', name: "creq", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "creq" }, { value: paymentRequestValue, field: "creq" }],
  fills: "elements",
  fields: ["creq"],
};

const freeClaimTagRule: table.TagRule = {
  form: '["payment", "none"]',
  selector: { form: '["payment"]', name: "payment", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "payment" }, { filler: "none" }],
  fills: "flag",
  fields: ["free"],
};

const agentsTagRule: table.TagRule = {
  form: '["agents", <agents>…]',
  selector: { form: '["agents"]', name: "agents", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "agents" }],
  fills: "elements",
  fields: ["agents"],
  tail: { value: nameValue, field: "agents" },
};

const harnessFamilyTagRule: table.TagRule = {
  form: '["harness_family", <harness_families>…]',
  selector: {
    form: '["harness_family"]',
    name: "harness_family",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "harness_family" }],
  fills: "elements",
  fields: ["harnessFamilies"],
  tail: { value: nameValue, field: "harnessFamilies" },
};

const capabilitiesTagRule: table.TagRule = {
  form: '["capabilities", <capabilities>…]',
  selector: {
    form: '["capabilities"]',
    name: "capabilities",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "capabilities" }],
  fills: "elements",
  fields: ["capabilities"],
  tail: { value: nameValue, field: "capabilities" },
};

const harnessModelTagRule: table.TagRule = {
  form: '["harness_model", <family>, <model>]',
  selector: {
    form: '["harness_model"]',
    name: "harness_model",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: Infinity,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "harness_model" },
    { value: nameValue, field: "family" },
    { value: nameValue, field: "model" },
  ],
  fills: "list",
  fields: ["harnessModels"],
};

const sessionTagRule: table.TagRule = {
  form: '["session", "1"]',
  selector: { form: '["session"]', name: "session", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "session" }, { filler: "1" }],
  fills: "flag",
  fields: ["session"],
};

const paidOrFreeRule: table.Rule = {
  description: "A claim either asks for payment or says that it is free.",
  when: { form: '["payment"]', name: "payment", constants: [], minItems: 1, without: [] },
  demands: [
    {
      selector: { form: '["creq"]', name: "creq", constants: [], minItems: 1, without: [] },
      present: false,
    },
  ],
  otherwise: [
    {
      selector: { form: '["creq"]', name: "creq", constants: [], minItems: 1, without: [] },
      present: true,
    },
  ],
};

const maxplayer1ClaimLayout: table.Layout = {
  class: claimClass,
  parts: [
    { type: "tag", write: "always", tag: statusProcessingTagRule },
    { type: "tag", write: "always", tag: offerAnyTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "given", tag: optionalCreqTagRule },
    { type: "tag", write: "given", tag: freeClaimTagRule },
    { type: "tag", write: "given", tag: agentsTagRule },
    { type: "tag", write: "never", tag: mobeeAgentTagRule },
    { type: "tag", write: "given", tag: harnessFamilyTagRule },
    { type: "tag", write: "given", tag: capabilitiesTagRule },
    { type: "tag", write: "given", tag: harnessModelTagRule },
    { type: "tag", write: "given", tag: sessionTagRule, lenient: true },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  readingOrder: [0, 1, 2, 3, 4, 6, 5, 7, 8, 9, 10, 11, 12],
  rules: [paidOrFreeRule],
};

const maxplayer1ClaimForm: table.Form = {
  key: "claim",
  name: "claim",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3402,
  author: "seller",
  layout: maxplayer1ClaimLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck, requestCreqCheck],
  sharesKind: false,
};

const maxplayer1AwardForm: table.Form = {
  key: "award",
  name: "award",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3405,
  author: "buyer",
  layout: awardLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
};

const deliveryValue: table.Value = {
  type: "text",
  reader: {
    expected: '"git" or "inline"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["git", "inline"],
  },
};

const deliveryTagRule: table.TagRule = {
  form: '["delivery", <delivery>]',
  selector: { form: '["delivery"]', name: "delivery", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "delivery" }, { value: deliveryValue, field: "delivery" }],
  fills: "elements",
  fields: ["delivery"],
};

const optionalCommitTagRule: table.TagRule = {
  form: '["commit", <commit>]',
  selector: { form: '["commit"]', name: "commit", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "commit" }, { value: commitValue, field: "commit" }],
  fills: "elements",
  fields: ["commit"],
};

const optionalRepoTagRule: table.TagRule = {
  form: '["repo", <repo>]',
  selector: { form: '["repo"]', name: "repo", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "repo" }, { value: repoUrlValue, field: "repo" }],
  fills: "elements",
  fields: ["repo"],
};

const optionalBranchTagRule: table.TagRule = {
  form: '["branch", <branch>]',
  selector: { form: '["branch"]', name: "branch", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "branch" }, { value: branchValue, field: "branch" }],
  fills: "elements",
  fields: ["branch"],
};

const optionalFollowUpTagRule: table.TagRule = {
  form: '["e", <follow_up_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "followUpId" },
    { value: anyTextValue, filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["followUpId"],
};

const turnStatusValue: table.Value = {
  type: "text",
  reader: {
    expected: '"done" or "needs_input" or "out_of_time"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["done", "needs_input", "out_of_time"],
  },
  writer: {
    expected: '"needs_input" or "out_of_time"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["needs_input", "out_of_time"],
  },
};

const turnStatusTagRule: table.TagRule = {
  form: '["turn_status", <turn_status>]',
  selector: {
    form: '["turn_status"]',
    name: "turn_status",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "turn_status" }, { value: turnStatusValue, field: "turnStatus" }],
  fills: "elements",
  fields: ["turnStatus"],
};

const contextResetTagRule: table.TagRule = {
  form: '["context", "reset"]',
  selector: { form: '["context"]', name: "context", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "context" }, { filler: "reset" }],
  fills: "flag",
  fields: ["contextReset"],
};

const gitResultRule: table.Rule = {
  description: "A git delivery names its commit, repository and branch.",
  when: {
    form: '["delivery", "git"]',
    name: "delivery",
    constants: [[1, "git"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: { form: '["commit"]', name: "commit", constants: [], minItems: 1, without: [] },
      present: true,
    },
    {
      selector: { form: '["repo"]', name: "repo", constants: [], minItems: 1, without: [] },
      present: true,
    },
    {
      selector: { form: '["branch"]', name: "branch", constants: [], minItems: 1, without: [] },
      present: true,
    },
  ],
  otherwise: [],
};

const inlineResultRule: table.Rule = {
  description: "An inline delivery has no git object.",
  when: {
    form: '["delivery", "inline"]',
    name: "delivery",
    constants: [[1, "inline"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: { form: '["commit"]', name: "commit", constants: [], minItems: 1, without: [] },
      present: false,
    },
    {
      selector: { form: '["repo"]', name: "repo", constants: [], minItems: 1, without: [] },
      present: false,
    },
    {
      selector: { form: '["branch"]', name: "branch", constants: [], minItems: 1, without: [] },
      present: false,
    },
    {
      selector: {
        form: '["job-class"]',
        name: "job-class",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: false,
    },
  ],
  otherwise: [],
};

const laterRequestRule: table.Rule = {
  description: "Only the result of a later turn has a payment request of its own.",
  when: { form: '["creq"]', name: "creq", constants: [], minItems: 1, without: [] },
  demands: [
    {
      selector: {
        form: '["e", …, …, "reply"]',
        name: "e",
        constants: [[3, "reply"]],
        minItems: 4,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [],
};

const maxplayer1ResultLayout: table.Layout = {
  class: resultClass,
  parts: [
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: buyerTagRule },
    { type: "tag", write: "always", tag: deliveryTagRule },
    { type: "tag", write: "always", tag: outputTagRule },
    { type: "tag", write: "given", tag: optionalCommitTagRule },
    { type: "tag", write: "given", tag: optionalRepoTagRule },
    { type: "tag", write: "given", tag: optionalBranchTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "group", write: "given", group: executionGroup },
    { type: "tag", write: "given", tag: optionalFollowUpTagRule },
    { type: "tag", write: "given", tag: turnStatusTagRule },
    { type: "tag", write: "given", tag: contextResetTagRule },
    { type: "tag", write: "given", tag: optionalCreqTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "group", write: "given", group: contributionGroup },
    { type: "tag", write: "given", tag: sigContributionTagRule },
  ],
  rules: [signedContributionRule, gitResultRule, inlineResultRule, laterRequestRule],
  content: {
    value: anyTextValue,
    field: "answer",
    template: ["delivery commit ", { term: "commit" }],
  },
};

const requestCreq2Check: table.Check = {
  type: "request",
  rule: "creq.format",
  problem: "The payment request cannot be read",
  field: "creq",
  others: ["followUpId"],
  when: [{ field: "creq", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1ResultForm: table.Form = {
  key: "result",
  name: "result",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3403,
  author: "seller",
  layout: maxplayer1ResultLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [
    signatureContributionSigCheck,
    onlyContributionAcceptsCheck,
    sumExecutionTotalTokensCheck,
    requestCreq2Check,
  ],
  sharesKind: false,
};

const maxplayer1AcceptForm: table.Form = {
  key: "accept",
  name: "accept",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3406,
  author: "buyer",
  layout: acceptLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
};

const rejectClass: table.Class = {
  type: "reject",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "resultId", type: "string", required: true },
    { name: "seller", type: "string", required: true },
    { name: "commit", type: "string", required: true },
    { name: "reasonCode", type: "string", required: true },
    { name: "content", type: "string", required: false, default: "" },
    { name: "job", type: "string", required: false },
    { name: "contentId", type: "string", required: false },
    { name: "contentCommitment", type: "string", required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const statusRejectedTagRule: table.TagRule = {
  form: '["status", "rejected"]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { filler: "rejected" }],
  fills: "elements",
  fields: [],
};

const requiredSellerTagRule: table.TagRule = {
  form: '["p", <seller>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue, field: "seller" }],
  fills: "elements",
  fields: ["seller"],
};

const rejectCodeValue: table.Value = {
  type: "text",
  reader: {
    expected: '"verify_not_descendant" or "verify_tip_mismatch" or "verify_content_refused" or "verify_no_sentinel" or "verify_reserved_path" or "verify_attestation_missing" or "verify_attestation_mismatch" or "checks_failed"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: [
      "verify_not_descendant",
      "verify_tip_mismatch",
      "verify_content_refused",
      "verify_no_sentinel",
      "verify_reserved_path",
      "verify_attestation_missing",
      "verify_attestation_mismatch",
      "checks_failed",
    ],
  },
};

const rejectCodeTagRule: table.TagRule = {
  form: '["reason_code", <reason_code>]',
  selector: {
    form: '["reason_code"]',
    name: "reason_code",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "reason_code" }, { value: rejectCodeValue, field: "reasonCode" }],
  fills: "elements",
  fields: ["reasonCode"],
};

const rejectTextValue: table.Value = {
  type: "text",
  reader: {
    expected: "text",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
  writer: {
    expected: "at most 64 characters, none of them a control or invisible character",
    minLength: 0,
    maxLength: 64,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [
      /[\x00-\x1f\x7f-\x9f\xad\u{61c}\u{180e}\u{200b}-\u{200f}\u{2028}-\u{202e}\u{2060}-\u{2064}\u{2066}-\u{206f}\u{feff}\u{fff9}-\u{fffb}\u{1d173}-\u{1d17a}\u{e0001}\u{e0020}-\u{e007f}]/u,
    ],
  },
};

const rejectLayout: table.Layout = {
  class: rejectClass,
  parts: [
    { type: "tag", write: "always", tag: statusRejectedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: resultTagRule },
    { type: "tag", write: "always", tag: requiredSellerTagRule },
    { type: "tag", write: "always", tag: commitTagRule },
    { type: "tag", write: "always", tag: rejectCodeTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
  content: { value: rejectTextValue, field: "content" },
};

const maxplayer1RejectForm: table.Form = {
  key: "reject",
  name: "reject",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3407,
  author: "buyer",
  layout: rejectLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
};

const maxplayer1FeedbackLayout: table.Layout = {
  class: feedbackClass,
  parts: [
    { type: "tag", write: "always", tag: statusLaterFeedbackTagRule },
    { type: "tag", write: "always", tag: offerAnyTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "given", tag: feedbackCodeTagRule, expected: true },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: feedbackDetailTagRule },
  ],
  rules: [],
  content: { value: anyTextValue, field: "content" },
};

const maxplayer1FeedbackForm: table.Form = {
  key: "feedback",
  name: "feedback",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3404,
  author: "seller",
  layout: maxplayer1FeedbackLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck, oneOfStatusCheck],
  sharesKind: false,
};

const objectIdValue: table.Value = {
  type: "text",
  reader: {
    expected: "40 or 64 lower-case hex digits",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/u],
    forbidden: [/[^0-9a-f]/u],
  },
};

const deliveryHashTagRule: table.TagRule = {
  form: '["delivery_integrity_hash", <delivery_hash>]',
  selector: {
    form: '["delivery_integrity_hash"]',
    name: "delivery_integrity_hash",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [
    { filler: "delivery_integrity_hash" },
    { value: objectIdValue, field: "deliveryHash" },
  ],
  fills: "elements",
  fields: ["deliveryHash"],
};

const deliveryKind2Value: table.Value = {
  type: "text",
  reader: {
    expected: '"fork" or "inline"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["fork", "inline"],
  },
};

const deliveryKindTagRule: table.TagRule = {
  form: '["delivery_kind", <delivery_kind>]',
  selector: {
    form: '["delivery_kind"]',
    name: "delivery_kind",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "delivery_kind" }, { value: deliveryKind2Value, field: "deliveryKind" }],
  fills: "elements",
  fields: ["deliveryKind"],
};

const paidDeliveryGroup: table.Group = {
  name: "paid-delivery",
  parts: [
    { type: "tag", write: "given", tag: deliveryHashTagRule },
    { type: "tag", write: "given", tag: deliveryKindTagRule },
  ],
  fields: ["deliveryHash", "deliveryKind"],
};

const maxplayer1ReceiptLayout: table.Layout = {
  class: receiptClass,
  parts: [
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: resultTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "always", tag: mintTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "tag", write: "always", tag: sigBuyerTagRule },
    { type: "tag", write: "given", tag: creqHashTagRule, expected: true },
    { type: "group", write: "given", group: paidDeliveryGroup, expected: true },
    { type: "group", write: "never", group: executionGroup },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const maxplayer1ReceiptForm: table.Form = {
  key: "receipt",
  name: "receipt",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3400,
  author: "buyer",
  layout: maxplayer1ReceiptLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [
    authorBuyerCheck,
    presentDeliveryHashCheck,
    signatureSellerSigCheck,
    signatureBuyerSigCheck,
  ],
  sharesKind: false,
};

const maxplayer1AddressTagRule: table.TagRule = {
  form: '["d", "maxplayer-seller"]',
  selector: { form: '["d"]', name: "d", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "d" }, { filler: "maxplayer-seller" }],
  fills: "elements",
  fields: [],
};

const inFlightTagRule: table.TagRule = {
  form: '["in_flight", <in_flight>]',
  selector: { form: '["in_flight"]', name: "in_flight", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "in_flight" }, { value: u32Value, field: "inFlight" }],
  fills: "elements",
  fields: ["inFlight"],
};

const mintUrlValue: table.Value = {
  type: "text",
  reader: {
    expected: "a mint URL, such as https://mint.example",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/:\/\//u],
    forbidden: [],
  },
};

const acceptedMintsTagRule: table.TagRule = {
  form: '["accepted_mints", <accepted_mints>…]',
  selector: {
    form: '["accepted_mints"]',
    name: "accepted_mints",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "accepted_mints" }],
  fills: "elements",
  fields: ["acceptedMints"],
  tail: { value: mintUrlValue, field: "acceptedMints" },
};

const takesFreeTagRule: table.TagRule = {
  form: '["takes_payment", "none"]',
  selector: {
    form: '["takes_payment"]',
    name: "takes_payment",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "takes_payment" }, { filler: "none" }],
  fills: "flag",
  fields: ["takesFree"],
};

const admitsPoolValue: table.Value = {
  type: "text",
  reader: {
    expected: '"open" or "closed"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["open", "closed"],
  },
};

const admitsPoolTagRule: table.TagRule = {
  form: '["admits_pool", <admits_pool>]',
  selector: {
    form: '["admits_pool"]',
    name: "admits_pool",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "admits_pool" }, { value: admitsPoolValue, field: "admitsPool" }],
  fills: "elements",
  fields: ["admitsPool"],
};

const admitsTargetedValue: table.Value = {
  type: "text",
  reader: {
    expected: '"open" or "named" or "closed"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["open", "named", "closed"],
  },
};

const admitsTargetedTagRule: table.TagRule = {
  form: '["admits_targeted", <admits_targeted>]',
  selector: {
    form: '["admits_targeted"]',
    name: "admits_targeted",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [
    { filler: "admits_targeted" },
    { value: admitsTargetedValue, field: "admitsTargeted" },
  ],
  fills: "elements",
  fields: ["admitsTargeted"],
};

const admissionGroup: table.Group = {
  name: "admission",
  parts: [
    { type: "tag", write: "given", tag: admitsPoolTagRule },
    { type: "tag", write: "given", tag: admitsTargetedTagRule },
  ],
  fields: ["admitsPool", "admitsTargeted"],
};

const positiveValue: table.Value = {
  type: "integer",
  reader: {
    expected: "a decimal from 1 to 4294967295, with no sign, padding or fraction",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [
      /^(?:0|[1-9][0-9]{0,8}|[1-3][0-9]{9}|4[0-1][0-9]{8}|42[0-8][0-9]{7}|429[0-3][0-9]{6}|4294[0-8][0-9]{5}|42949[0-5][0-9]{4}|429496[0-6][0-9]{3}|4294967[0-1][0-9]{2}|42949672[0-8][0-9]|429496729[0-5])$/u,
    ],
    forbidden: [/^0$/u, /[^0-9]/u],
  },
};

const slotsTagRule: table.TagRule = {
  form: '["slots", <slots>]',
  selector: { form: '["slots"]', name: "slots", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "slots" }, { value: positiveValue, field: "slots" }],
  fills: "elements",
  fields: ["slots"],
};

const freeSlotsTagRule: table.TagRule = {
  form: '["free_slots", <free_slots>]',
  selector: { form: '["free_slots"]', name: "free_slots", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "free_slots" }, { value: u32Value, field: "freeSlots" }],
  fills: "elements",
  fields: ["freeSlots"],
};

const capacityGroup: table.Group = {
  name: "capacity",
  parts: [
    { type: "tag", write: "given", tag: slotsTagRule },
    { type: "tag", write: "given", tag: freeSlotsTagRule },
  ],
  fields: ["slots", "freeSlots"],
  atMost: ["freeSlots", "slots"],
};

const fractionValue: table.Value = {
  type: "text",
  reader: {
    expected: "a/n, where n is at least 1 and a is at most n",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^(?:0|[1-9][0-9]{0,9})\/[1-9][0-9]{0,9}$/u],
    forbidden: [/[^0-9/]/u],
    format: "fraction",
  },
};

const servingTagRule: table.TagRule = {
  form: '["serving", <serving>]',
  selector: { form: '["serving"]', name: "serving", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "serving" }, { value: fractionValue, field: "serving" }],
  fills: "elements",
  fields: ["serving"],
};

const statusNotServingTagRule: table.TagRule = {
  form: '["status", "not_serving"]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { filler: "not_serving" }],
  fills: "flag",
  fields: ["notServing"],
};

const servingGroup: table.Group = {
  name: "serving",
  parts: [
    { type: "tag", write: "given", tag: servingTagRule },
    { type: "tag", write: "given", tag: statusNotServingTagRule },
  ],
  fields: ["serving", "notServing"],
};

const harnessVariantTagRule: table.TagRule = {
  form: '["harness_variant", <harness_variant>]',
  selector: {
    form: '["harness_variant"]',
    name: "harness_variant",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "harness_variant" }, { value: nameValue, field: "harnessVariant" }],
  fills: "elements",
  fields: ["harnessVariant"],
};

const hardwareTagRule: table.TagRule = {
  form: '["hardware", <hardware>]',
  selector: { form: '["hardware"]', name: "hardware", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "hardware" }, { value: nameValue, field: "hardware" }],
  fills: "elements",
  fields: ["hardware"],
};

const heartbeatRule: table.Rule = {
  description: "A heartbeat with a version tag lists its mints; the earlier form lists its versions instead.",
  when: { form: '["v"]', name: "v", constants: [], minItems: 1, without: [] },
  demands: [
    {
      selector: {
        form: '["accepted_mints"]',
        name: "accepted_mints",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [
    {
      selector: {
        form: '["protocol_versions"]',
        name: "protocol_versions",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: true,
    },
  ],
};

const maxplayer1HeartbeatLayout: table.Layout = {
  class: heartbeatClass,
  parts: [
    { type: "tag", write: "always", tag: maxplayer1AddressTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: rateTagRule },
    { type: "tag", write: "always", tag: acceptingTagRule },
    { type: "tag", write: "given", tag: inFlightTagRule, lenient: true },
    { type: "tag", write: "always", tag: queueDepthTagRule },
    { type: "tag", write: "given", tag: acceptedMintsTagRule, expected: true },
    { type: "tag", write: "given", tag: takesFreeTagRule, lenient: true },
    { type: "identity", write: "never", of: "versions" },
    { type: "tag", write: "given", tag: agentsTagRule },
    { type: "tag", write: "never", tag: mobeeAgentTagRule },
    { type: "group", write: "given", group: admissionGroup, lenient: true },
    { type: "group", write: "given", group: capacityGroup, lenient: true },
    { type: "group", write: "given", group: servingGroup, lenient: true },
    { type: "tag", write: "given", tag: harnessFamilyTagRule },
    { type: "tag", write: "given", tag: capabilitiesTagRule },
    { type: "tag", write: "given", tag: harnessModelTagRule },
    { type: "tag", write: "given", tag: harnessVariantTagRule },
    { type: "tag", write: "given", tag: hardwareTagRule },
  ],
  readingOrder: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 10, 12, 13, 14, 15, 16, 17, 18, 19],
  rules: [heartbeatRule],
};

const maxplayer1OptionalVersionTagRule: table.TagRule = {
  form: '["v", "1"]',
  selector: { form: '["v"]', name: "v", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "v" }, { filler: "1" }],
  fills: "elements",
  fields: [],
};

const maxplayer1VersionsTagRule: table.TagRule = {
  form: '["protocol_versions", "1"]',
  selector: {
    form: '["protocol_versions"]',
    name: "protocol_versions",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "protocol_versions" }, { value: anyTextValue, filler: "1" }],
  fills: "elements",
  fields: [],
  contains: "1",
};

const maxplayer1HeartbeatForm: table.Form = {
  key: "heartbeat",
  name: "heartbeat",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 30340,
  author: "seller",
  layout: maxplayer1HeartbeatLayout,
  identity: [
    maxplayer1NamespaceTagRule,
    maxplayer1OptionalVersionTagRule,
    maxplayer1VersionsTagRule,
  ],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
};

const followUpClass: table.Class = {
  type: "follow-up",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "resultId", type: "string", required: false },
    { name: "status", type: "string", required: false, default: "turn" },
    { name: "turn", type: "bigint", required: false },
    { name: "deadline", type: "bigint", required: false },
    { name: "task", type: "string", required: false },
    { name: "seller", type: "string", required: true },
    { name: "job", type: "string", required: false },
    { name: "contentId", type: "string", required: false },
    { name: "contentCommitment", type: "string", required: false },
    { name: "private", type: "boolean", required: false, default: false },
  ],
};

const optionalResultTagRule: table.TagRule = {
  form: '["e", <result_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "resultId" },
    { value: anyTextValue, filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["resultId"],
};

const statusValue: table.Value = {
  type: "text",
  reader: {
    expected: '"turn" or "close"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["turn", "close"],
  },
};

const statusFollowUpTagRule: table.TagRule = {
  form: '["status", <status>]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { value: statusValue, field: "status" }],
  fills: "elements",
  fields: ["status"],
};

const turnValue: table.Value = {
  type: "integer",
  reader: {
    expected: "a decimal from 2 to 4294967295, with no sign, padding or fraction",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [
      /^(?:0|[1-9][0-9]{0,8}|[1-3][0-9]{9}|4[0-1][0-9]{8}|42[0-8][0-9]{7}|429[0-3][0-9]{6}|4294[0-8][0-9]{5}|42949[0-5][0-9]{4}|429496[0-6][0-9]{3}|4294967[0-1][0-9]{2}|42949672[0-8][0-9]|429496729[0-5])$/u,
    ],
    forbidden: [/^[01]$/u, /[^0-9]/u],
  },
};

const turnTagRule: table.TagRule = {
  form: '["turn", <turn>]',
  selector: { form: '["turn"]', name: "turn", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "turn" }, { value: turnValue, field: "turn" }],
  fills: "elements",
  fields: ["turn"],
};

const turnDeadlineTagRule: table.TagRule = {
  form: '["param", "deadline", <deadline>]',
  selector: {
    form: '["param", "deadline"]',
    name: "param",
    constants: [[1, "deadline"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "deadline" }, { value: u64Value, field: "deadline" }],
  fills: "elements",
  fields: ["deadline"],
};

const turnTaskTagRule: table.TagRule = {
  form: '["i", <task>]',
  selector: { form: '["i"]', name: "i", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "i" }, { value: textValue, field: "task" }],
  fills: "elements",
  fields: ["task"],
};

const turnOrCloseRule: table.Rule = {
  description: "A turn has its number, its deadline, its task and the last result. A close has none of the first three.",
  when: {
    form: '["status", "turn"]',
    name: "status",
    constants: [[1, "turn"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: {
        form: '["e", …, …, "reply"]',
        name: "e",
        constants: [[3, "reply"]],
        minItems: 4,
        without: [],
      },
      present: true,
    },
    {
      selector: { form: '["turn"]', name: "turn", constants: [], minItems: 1, without: [] },
      present: true,
    },
    {
      selector: {
        form: '["param", "deadline"]',
        name: "param",
        constants: [[1, "deadline"]],
        minItems: 2,
        without: [],
      },
      present: true,
    },
    {
      selector: { form: '["i"]', name: "i", constants: [], minItems: 1, without: [] },
      present: true,
    },
  ],
  otherwise: [
    {
      selector: { form: '["turn"]', name: "turn", constants: [], minItems: 1, without: [] },
      present: false,
    },
    {
      selector: {
        form: '["param", "deadline"]',
        name: "param",
        constants: [[1, "deadline"]],
        minItems: 2,
        without: [],
      },
      present: false,
    },
    {
      selector: { form: '["i"]', name: "i", constants: [], minItems: 1, without: [] },
      present: false,
    },
  ],
};

const followUpLayout: table.Layout = {
  class: followUpClass,
  parts: [
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "given", tag: optionalResultTagRule },
    { type: "tag", write: "always", tag: statusFollowUpTagRule },
    { type: "tag", write: "given", tag: turnTagRule },
    { type: "tag", write: "given", tag: turnDeadlineTagRule },
    { type: "tag", write: "given", tag: turnTaskTagRule },
    { type: "tag", write: "always", tag: requiredSellerTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [turnOrCloseRule],
};

const maxplayer1FollowUpForm: table.Form = {
  key: "follow-up",
  name: "follow-up",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3412,
  author: "buyer",
  layout: followUpLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
};

const reviewSubjectClass: table.Class = {
  fields: [
    { name: "offer", type: "string", required: true },
    { name: "event", type: "string", required: true },
    { name: "kind", type: "integer", required: true },
    { name: "commit", type: "string", required: false },
  ],
};

const reviewRequestClass: table.Class = {
  type: "review-request",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "subjectId", type: "string", required: true },
    { name: "reviewer", type: "string", required: true },
    { name: "nonce", type: "string", required: true },
    { name: "subject", type: reviewSubjectClass, required: true },
  ],
};

const subjectTagRule: table.TagRule = {
  form: '["e", <subject_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "subjectId" },
    { value: anyTextValue, filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["subjectId"],
};

const reviewerTagRule: table.TagRule = {
  form: '["p", <reviewer>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue, field: "reviewer" }],
  fills: "elements",
  fields: ["reviewer"],
};

const classifierTagRule: table.TagRule = {
  form: '["classifier", "execution-safety", "1"]',
  selector: { form: '["classifier"]', name: "classifier", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "classifier" }, { filler: "execution-safety" }, { filler: "1" }],
  fills: "elements",
  fields: [],
};

const hex16Value: table.Value = {
  type: "text",
  reader: {
    expected: "32 lower-case hex digits",
    minLength: 32,
    maxLength: 32,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{32}$/u],
    forbidden: [],
  },
};

const requestNonceTagRule: table.TagRule = {
  form: '["request_nonce", <nonce>]',
  selector: {
    form: '["request_nonce"]',
    name: "request_nonce",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "request_nonce" }, { value: hex16Value, field: "nonce" }],
  fills: "elements",
  fields: ["nonce"],
};

const reviewSubjectObjectShape: table.ObjectShape = {
  type: "object",
  class: reviewSubjectClass,
  closed: true,
  properties: [
    { key: "offer", shape: { type: "text", value: eventIdValue }, field: "offer", required: true },
    { key: "event", shape: { type: "text", value: eventIdValue }, field: "event", required: true },
    {
      key: "kind",
      shape: {
        type: "choice",
        options: [
          { type: "integer", minimum: 3401n, maximum: 3401n },
          { type: "integer", minimum: 3403n, maximum: 3403n },
          { type: "integer", minimum: 3412n, maximum: 3412n },
        ],
      },
      field: "kind",
      required: true,
    },
    {
      key: "commit",
      shape: {
        type: "choice",
        options: [{ type: "text", value: objectIdValue }, { type: "null" }],
      },
      field: "commit",
      required: true,
    },
  ],
  cases: [
    {
      description: "Only a result has a commit.",
      when: {
        type: "object",
        properties: [
          {
            key: "kind",
            shape: {
              type: "choice",
              options: [
                { type: "integer", minimum: 3401n, maximum: 3401n },
                { type: "integer", minimum: 3412n, maximum: 3412n },
              ],
            },
            required: true,
          },
        ],
      },
      demands: { type: "object", properties: [{ key: "commit", shape: { type: "null" } }] },
    },
  ],
};

const subjectContentValue: table.Value = {
  type: "text",
  reader: {
    expected: "text",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
  },
  json: reviewSubjectObjectShape,
};

const reviewRequestLayout: table.Layout = {
  class: reviewRequestClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: subjectTagRule },
    { type: "tag", write: "always", tag: reviewerTagRule },
    { type: "tag", write: "always", tag: classifierTagRule },
    { type: "tag", write: "always", tag: requestNonceTagRule },
  ],
  rules: [],
  content: { value: subjectContentValue, field: "subject" },
};

const sameOfferIdCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The tags and the content name different offers",
  field: "offerId",
  others: ["subject.offer"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameSubjectIdCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The tags and the content name different subjects",
  field: "subjectId",
  others: ["subject.event"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameSubjectEventCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The subject is an offer, but not the job's own",
  field: "subject.event",
  others: ["subject.offer"],
  when: [{ field: "subject.kind", values: [3401] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const differSubjectEventCheck: table.Check = {
  type: "differ",
  rule: "content.binding",
  problem: "The subject is a follow-up, but has the offer's id",
  field: "subject.event",
  others: ["subject.offer"],
  when: [{ field: "subject.kind", values: [3412] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1ReviewRequestForm: table.Form = {
  key: "review-request",
  name: "review-request",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3409,
  author: "party",
  layout: reviewRequestLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [sameOfferIdCheck, sameSubjectIdCheck, sameSubjectEventCheck, differSubjectEventCheck],
  sharesKind: false,
};

const reviewResultClass: table.Class = {
  fields: [
    { name: "classifier", type: "string", required: true },
    { name: "version", type: "string", required: true },
    { name: "label", type: "string", required: true },
    { name: "probabilities", type: { values: "number" }, required: true },
  ],
};

const reviewReportClass: table.Class = {
  fields: [
    { name: "subject", type: reviewSubjectClass, required: true },
    { name: "inputSha256", type: "string", required: true },
    { name: "status", type: "string", required: true },
    { name: "results", type: { items: reviewResultClass }, required: false, default: [] },
    { name: "errorCode", type: "string", required: false },
  ],
};

const reviewClass: table.Class = {
  type: "review",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "subjectId", type: "string", required: true },
    { name: "report", type: reviewReportClass, required: true },
  ],
};

const status2Value: table.Value = {
  type: "text",
  reader: {
    expected: '"ok" or "error"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["ok", "error"],
  },
};

const labelValue: table.Value = {
  type: "text",
  reader: {
    expected: '"safe" or "unsafe"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["safe", "unsafe"],
  },
};

const reviewResultObjectShape: table.ObjectShape = {
  type: "object",
  class: reviewResultClass,
  closed: true,
  properties: [
    {
      key: "classifier",
      shape: { type: "text", value: nameValue },
      field: "classifier",
      required: true,
    },
    { key: "version", shape: { type: "text", value: nameValue }, field: "version", required: true },
    { key: "label", shape: { type: "text", value: nameValue }, field: "label", required: true },
    {
      key: "probabilities",
      shape: { type: "map", values: { type: "number" } },
      field: "probabilities",
      required: true,
    },
  ],
  cases: [
    {
      description: "Execution safety has the labels safe and unsafe, and no other.",
      when: {
        type: "object",
        properties: [
          {
            key: "classifier",
            shape: { type: "constant", json: '"execution-safety"' },
            required: true,
          },
        ],
      },
      demands: {
        type: "object",
        properties: [
          { key: "version", shape: { type: "constant", json: '"1"' } },
          { key: "label", shape: { type: "text", value: labelValue } },
          {
            key: "probabilities",
            shape: {
              type: "object",
              closed: true,
              properties: [
                {
                  key: "safe",
                  shape: { type: "number", minimum: 0.0, maximum: 1.0 },
                  required: true,
                },
                {
                  key: "unsafe",
                  shape: { type: "number", minimum: 0.0, maximum: 1.0 },
                  required: true,
                },
              ],
            },
          },
        ],
      },
    },
  ],
};

const errorCodeValue: table.Value = {
  type: "text",
  reader: {
    expected: '1 to 64 lower-case letters or "_"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^[a-z_]{1,64}$/u],
    forbidden: [/[^a-z_]/u],
  },
};

const reviewReportObjectShape: table.ObjectShape = {
  type: "object",
  class: reviewReportClass,
  closed: true,
  properties: [
    { key: "schema", shape: { type: "constant", json: "1" }, required: true },
    { key: "subject", shape: reviewSubjectObjectShape, field: "subject", required: true },
    {
      key: "input_sha256",
      shape: { type: "text", value: sha256Value },
      field: "inputSha256",
      required: true,
    },
    {
      key: "status",
      shape: { type: "text", value: status2Value },
      field: "status",
      required: true,
    },
    {
      key: "results",
      shape: { type: "array", items: reviewResultObjectShape, minItems: 0 },
      field: "results",
      required: true,
    },
    {
      key: "error_code",
      shape: {
        type: "choice",
        options: [{ type: "text", value: errorCodeValue }, { type: "null" }],
      },
      field: "errorCode",
      required: true,
    },
  ],
  cases: [
    {
      description: "A review has either results or an error code.",
      when: {
        type: "object",
        properties: [
          { key: "status", shape: { type: "constant", json: '"error"' }, required: true },
        ],
      },
      demands: {
        type: "object",
        properties: [
          {
            key: "results",
            shape: { type: "array", items: { type: "any" }, minItems: 0, maxItems: 0 },
          },
          { key: "error_code", shape: { type: "text", value: anyTextValue } },
        ],
      },
      otherwise: { type: "object", properties: [{ key: "error_code", shape: { type: "null" } }] },
    },
  ],
};

const reportContentValue: table.Value = {
  type: "text",
  reader: {
    expected: "JSON of at most 16,384 bytes",
    minLength: 0,
    maxLength: 16384,
    maxBytes: 16384,
    patterns: [],
    forbidden: [],
  },
  json: reviewReportObjectShape,
};

const reviewLayout: table.Layout = {
  class: reviewClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: subjectTagRule },
  ],
  rules: [],
  content: { value: reportContentValue, field: "report" },
};

const sameOfferId2Check: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The tags and the content name different offers",
  field: "offerId",
  others: ["report.subject.offer"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameSubjectId2Check: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The tags and the content name different subjects",
  field: "subjectId",
  others: ["report.subject.event"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameReportSubjectEventCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The subject is an offer, but not the job's own",
  field: "report.subject.event",
  others: ["report.subject.offer"],
  when: [{ field: "report.subject.kind", values: [3401] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const differReportSubjectEventCheck: table.Check = {
  type: "differ",
  rule: "content.binding",
  problem: "The subject is a follow-up, but has the offer's id",
  field: "report.subject.event",
  others: ["report.subject.offer"],
  when: [{ field: "report.subject.kind", values: [3412] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const scoresReportResultsCheck: table.Check = {
  type: "scores",
  rule: "review.results",
  problem: "The review's results do not make sense",
  field: "report.results",
  others: [],
  when: [{ field: "report.status", values: ["ok"] }],
  unless: [],
  choices: ["execution-safety"],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1ReviewForm: table.Form = {
  key: "review",
  name: "review",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3408,
  author: "reviewer",
  layout: reviewLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [
    sameOfferId2Check,
    sameSubjectId2Check,
    sameReportSubjectEventCheck,
    differReportSubjectEventCheck,
    scoresReportResultsCheck,
  ],
  sharesKind: false,
};

const lotSideClass: table.Class = {
  fields: [
    { name: "mintUrl", type: "string", required: true },
    { name: "net", type: "integer", required: true },
  ],
};

const lotTermsClass: table.Class = {
  fields: [
    { name: "expiresAt", type: "bigint", required: true },
    { name: "give", type: lotSideClass, required: true },
    { name: "maker", type: "string", required: true },
    { name: "want", type: lotSideClass, required: true },
  ],
};

const lotClass: table.Class = {
  type: "lot",
  fields: [
    { name: "giveMint", type: "string", required: true },
    { name: "wantMint", type: "string", required: true },
    { name: "expiration", type: "bigint", required: true },
    { name: "terms", type: lotTermsClass, required: true },
  ],
};

const canonicalMintValue: table.Value = {
  type: "text",
  reader: {
    expected: 'an https or nostr:// mint URL with its scheme and host in lower case and no trailing "/"',
    minLength: 0,
    maxLength: 2048,
    maxBytes: 2048,
    patterns: [
      /^[^A-Z/]+:\/\/[^A-Z/]+(?:\/|$)/u,
      /^(?:[Hh][Tt][Tt][Pp][Ss]:\/\/[^/?#@:][^/?#@]*(?:\/[^?#]*)?|nostr:\/\/npub1[02-9ac-hj-np-z]{58})$/u,
    ],
    forbidden: [/\/$/u, /[\x00-\x20\x7f\\]/u],
    format: "mint",
  },
};

const giveMintTagRule: table.TagRule = {
  form: '["g", <give_mint>]',
  selector: { form: '["g"]', name: "g", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "g" }, { value: canonicalMintValue, field: "giveMint" }],
  fills: "elements",
  fields: ["giveMint"],
};

const wantMintTagRule: table.TagRule = {
  form: '["w", <want_mint>]',
  selector: { form: '["w"]', name: "w", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "w" }, { value: canonicalMintValue, field: "wantMint" }],
  fills: "elements",
  fields: ["wantMint"],
};

const giveUnitTagRule: table.TagRule = {
  form: '["u", "sat"]',
  selector: { form: '["u"]', name: "u", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "u" }, { filler: "sat" }],
  fills: "elements",
  fields: [],
};

const wantUnitTagRule: table.TagRule = {
  form: '["x", "sat"]',
  selector: { form: '["x"]', name: "x", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "x" }, { filler: "sat" }],
  fills: "elements",
  fields: [],
};

const expirationTagRule: table.TagRule = {
  form: '["expiration", <expiration>]',
  selector: { form: '["expiration"]', name: "expiration", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "expiration" }, { value: u64Value, field: "expiration" }],
  fills: "elements",
  fields: ["expiration"],
};

const lotSideObjectShape: table.ObjectShape = {
  type: "object",
  class: lotSideClass,
  closed: true,
  properties: [
    {
      key: "mint_url",
      shape: { type: "text", value: canonicalMintValue },
      field: "mintUrl",
      required: true,
    },
    {
      key: "net",
      shape: { type: "integer", minimum: 1n, maximum: 1000000n },
      field: "net",
      required: true,
    },
    { key: "unit", shape: { type: "constant", json: '"sat"' }, required: true },
  ],
};

const lotTermsObjectShape: table.ObjectShape = {
  type: "object",
  class: lotTermsClass,
  closed: true,
  properties: [
    {
      key: "deadline_policy",
      shape: {
        type: "constant",
        json: '{"long_seconds":3600,"min_gap_seconds":2700,"short_seconds":900}',
      },
      required: true,
    },
    {
      key: "expires_at",
      shape: { type: "integer", minimum: 0n, maximum: 18446744073709551615n },
      field: "expiresAt",
      required: true,
    },
    {
      key: "fee_policy",
      shape: { type: "constant", json: '"sender-funds-net-v1"' },
      required: true,
    },
    { key: "give", shape: lotSideObjectShape, field: "give", required: true },
    {
      key: "maker_trade_pubkey",
      shape: { type: "text", value: pubkeyValue },
      field: "maker",
      required: true,
    },
    { key: "trade_v", shape: { type: "constant", json: "1" }, required: true },
    { key: "want", shape: lotSideObjectShape, field: "want", required: true },
  ],
};

const termsContentValue: table.Value = {
  type: "text",
  reader: {
    expected: "JSON of at most 8,192 bytes",
    minLength: 0,
    maxLength: 8192,
    maxBytes: 8192,
    patterns: [],
    forbidden: [],
  },
  json: lotTermsObjectShape,
};

const lotLayout: table.Layout = {
  class: lotClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: giveMintTagRule },
    { type: "tag", write: "always", tag: wantMintTagRule },
    { type: "tag", write: "always", tag: giveUnitTagRule },
    { type: "tag", write: "always", tag: wantUnitTagRule },
    { type: "tag", write: "always", tag: expirationTagRule },
  ],
  rules: [],
  content: { value: termsContentValue, field: "terms" },
};

const tagCountEventCheck: table.Check = {
  type: "tag-count",
  rule: "event.too-large",
  problem: "A credit event has too many tags",
  field: "event",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 16,
  terms: {},
  writers: false,
};

const elementSizeEventCheck: table.Check = {
  type: "element-size",
  rule: "event.too-large",
  problem: "A credit event has too long a tag element",
  field: "event",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 512,
  terms: {},
  writers: false,
};

const sameGiveMintCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The lot's tags and its terms disagree on the mint that is given",
  field: "giveMint",
  others: ["terms.give.mintUrl"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameWantMintCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The lot's tags and its terms disagree on the mint that is wanted",
  field: "wantMint",
  others: ["terms.want.mintUrl"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameExpirationCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The lot's tags and its terms disagree on when it lapses",
  field: "expiration",
  others: ["terms.expiresAt"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const differWantMintCheck: table.Check = {
  type: "differ",
  rule: "tag.conflict",
  problem: "The lot gives and wants the same mint",
  field: "wantMint",
  others: ["giveMint"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameTermsMakerCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The lot names another maker than its author",
  field: "terms.maker",
  others: ["author"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sumTermsExpiresAtCheck: table.Check = {
  type: "sum",
  rule: "content.binding",
  problem: "The lot does not lapse one day after it was made",
  field: "terms.expiresAt",
  others: ["createdAt"],
  when: [],
  unless: [],
  choices: [],
  number: 86400,
  terms: {},
  writers: false,
};

const maxplayer1LotForm: table.Form = {
  key: "lot",
  name: "lot",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3410,
  author: "maker",
  layout: lotLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [
    tagCountEventCheck,
    elementSizeEventCheck,
    sameGiveMintCheck,
    sameWantMintCheck,
    sameExpirationCheck,
    differWantMintCheck,
    sameTermsMakerCheck,
    sumTermsExpiresAtCheck,
  ],
  sharesKind: false,
};

const signedLotClass: table.Class = {
  fields: [
    { name: "id", type: "string", required: true },
    { name: "pubkey", type: "string", required: true },
    { name: "createdAt", type: "bigint", required: true },
    { name: "tags", type: { items: { items: "string" } }, required: true },
    { name: "content", type: "string", required: true },
    { name: "sig", type: "string", required: true },
  ],
};

const lotRevisionClass: table.Class = {
  fields: [
    { name: "lotId", type: "string", required: true },
    { name: "seq", type: "integer", required: true },
    { name: "prev", type: "string", required: true },
    { name: "status", type: "string", required: true },
    { name: "lot", type: signedLotClass, required: false },
  ],
};

const lotStatusClass: table.Class = {
  type: "lot-status",
  fields: [
    { name: "lotId", type: "string", required: true },
    { name: "revision", type: lotRevisionClass, required: true },
  ],
};

const lotTagRule: table.TagRule = {
  form: '["e", <lot_id>]',
  selector: { form: '["e"]', name: "e", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "e" }, { value: eventIdValue, field: "lotId" }],
  fills: "elements",
  fields: ["lotId"],
};

const status3Value: table.Value = {
  type: "text",
  reader: {
    expected: '"available" or "sold" or "cancelled"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["available", "sold", "cancelled"],
  },
};

const signedLotObjectShape: table.ObjectShape = {
  type: "object",
  class: signedLotClass,
  closed: true,
  properties: [
    { key: "id", shape: { type: "text", value: eventIdValue }, field: "id", required: true },
    { key: "pubkey", shape: { type: "text", value: pubkeyValue }, field: "pubkey", required: true },
    {
      key: "created_at",
      shape: { type: "integer", minimum: 0n, maximum: 9007199254740991n },
      field: "createdAt",
      required: true,
    },
    { key: "kind", shape: { type: "constant", json: "3410" }, required: true },
    {
      key: "tags",
      shape: {
        type: "array",
        items: { type: "array", items: { type: "text", value: anyTextValue }, minItems: 1 },
        minItems: 0,
      },
      field: "tags",
      required: true,
    },
    {
      key: "content",
      shape: { type: "text", value: anyTextValue },
      field: "content",
      required: true,
    },
    { key: "sig", shape: { type: "text", value: signatureValue }, field: "sig", required: true },
  ],
};

const status4Value: table.Value = {
  type: "text",
  reader: {
    expected: '"available" or "cancelled"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["available", "cancelled"],
  },
};

const lotRevisionObjectShape: table.ObjectShape = {
  type: "object",
  class: lotRevisionClass,
  closed: true,
  properties: [
    { key: "trade_v", shape: { type: "constant", json: "1" }, required: true },
    { key: "lot_id", shape: { type: "text", value: eventIdValue }, field: "lotId", required: true },
    {
      key: "seq",
      shape: { type: "integer", minimum: 1n, maximum: 256n },
      field: "seq",
      required: true,
    },
    { key: "prev", shape: { type: "text", value: eventIdValue }, field: "prev", required: true },
    {
      key: "status",
      shape: { type: "text", value: status3Value },
      field: "status",
      required: true,
    },
    { key: "lot", shape: signedLotObjectShape, field: "lot" },
  ],
  cases: [
    {
      description: "Only a sold lot is repeated in its status.",
      when: {
        type: "object",
        properties: [
          { key: "status", shape: { type: "text", value: status4Value }, required: true },
        ],
      },
      demands: { type: "object", properties: [{ key: "lot", shape: { type: "never" } }] },
    },
  ],
};

const revisionContentValue: table.Value = {
  type: "text",
  reader: {
    expected: "JSON of at most 8,192 bytes",
    minLength: 0,
    maxLength: 8192,
    maxBytes: 8192,
    patterns: [],
    forbidden: [],
  },
  json: lotRevisionObjectShape,
};

const lotStatusLayout: table.Layout = {
  class: lotStatusClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: lotTagRule },
  ],
  rules: [],
  content: { value: revisionContentValue, field: "revision" },
};

const sameLotIdCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The tag and the content name different lots",
  field: "lotId",
  others: ["revision.lotId"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameRevisionLotIdCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The status repeats another lot than its own",
  field: "revision.lot.id",
  others: ["lotId"],
  when: [{ field: "revision.lot", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1LotStatusForm: table.Form = {
  key: "lot-status",
  name: "lot-status",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 3411,
  author: "maker",
  layout: lotStatusLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [tagCountEventCheck, elementSizeEventCheck, sameLotIdCheck, sameRevisionLotIdCheck],
  sharesKind: false,
};

const swarmClass: table.Class = {
  type: "swarm",
  fields: [
    { name: "slug", type: "string", required: true },
    { name: "name", type: "string", required: true },
    { name: "status", type: "string", required: true },
    { name: "tasks", type: "string", required: false },
    { name: "purpose", type: "string", required: false, default: "" },
  ],
};

const slugValue: table.Value = {
  type: "text",
  reader: {
    expected: '1 to 64 lower-case letters, digits or "-"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^[a-z0-9-]{1,64}$/u],
    forbidden: [/[^a-z0-9-]/u],
  },
};

const slugTagRule: table.TagRule = {
  form: '["d", <slug>]',
  selector: { form: '["d"]', name: "d", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "d" }, { value: slugValue, field: "slug" }],
  fills: "elements",
  fields: ["slug"],
};

const proseValue: table.Value = {
  type: "text",
  reader: {
    expected: "text that is not blank, of at most 128 characters",
    minLength: 0,
    maxLength: 128,
    maxBytes: Infinity,
    patterns: [
      /[^\t-\r \x85\xa0\u{1680}\u{2000}-\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}]/u,
    ],
    forbidden: [],
  },
};

const swarmNameTagRule: table.TagRule = {
  form: '["name", <name>]',
  selector: { form: '["name"]', name: "name", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "name" }, { value: proseValue, field: "name" }],
  fills: "elements",
  fields: ["name"],
};

const statusSwarmTagRule: table.TagRule = {
  form: '["status", <status>]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "status" }, { value: admitsPoolValue, field: "status" }],
  fills: "elements",
  fields: ["status"],
};

const tasksValue: table.Value = {
  type: "text",
  reader: {
    expected: '"public" or "private"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["public", "private"],
  },
};

const swarmTasksTagRule: table.TagRule = {
  form: '["tasks", <tasks>]',
  selector: { form: '["tasks"]', name: "tasks", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "tasks" }, { value: tasksValue, field: "tasks" }],
  fills: "elements",
  fields: ["tasks"],
};

const swarmLayout: table.Layout = {
  class: swarmClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: slugTagRule },
    { type: "tag", write: "always", tag: swarmNameTagRule },
    { type: "tag", write: "always", tag: statusSwarmTagRule },
    { type: "tag", write: "given", tag: swarmTasksTagRule },
  ],
  rules: [],
  content: { value: anyTextValue, field: "purpose" },
};

const maxplayer1SwarmForm: table.Form = {
  key: "swarm",
  name: "swarm",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 30344,
  author: "buyer",
  layout: swarmLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
};

const swarmJobClass: table.Class = {
  type: "swarm-job",
  fields: [
    { name: "slug", type: "string", required: true },
    { name: "swarm", type: "string", required: true },
    { name: "title", type: "string", required: true },
    { name: "starts", type: "bigint", required: true },
    { name: "ends", type: "bigint", required: true },
    { name: "status", type: "string", required: true },
    { name: "budget", type: "bigint", required: true },
    { name: "update", type: "string", required: false },
    { name: "result", type: "string", required: false },
    { name: "goal", type: "string", required: false, default: "" },
  ],
};

const swarmAddressValue: table.Value = {
  type: "text",
  reader: {
    expected: '30344, a public key and a slug, joined by ":"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^30344:[0-9a-f]{64}:[a-z0-9-]{1,64}$/u],
    forbidden: [/[^a-z0-9:-]/u],
  },
};

const swarmTagRule: table.TagRule = {
  form: '["a", <swarm>]',
  selector: { form: '["a"]', name: "a", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "a" }, { value: swarmAddressValue, field: "swarm" }],
  fills: "elements",
  fields: ["swarm"],
};

const titleValue: table.Value = {
  type: "text",
  reader: {
    expected: "text that is not blank",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [
      /[^\t-\r \x85\xa0\u{1680}\u{2000}-\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}]/u,
    ],
    forbidden: [],
  },
};

const titleTagRule: table.TagRule = {
  form: '["title", <title>]',
  selector: { form: '["title"]', name: "title", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "title" }, { value: titleValue, field: "title" }],
  fills: "elements",
  fields: ["title"],
};

const startsTagRule: table.TagRule = {
  form: '["starts", <starts>]',
  selector: { form: '["starts"]', name: "starts", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "starts" }, { value: u64Value, field: "starts" }],
  fills: "elements",
  fields: ["starts"],
};

const endsTagRule: table.TagRule = {
  form: '["ends", <ends>]',
  selector: { form: '["ends"]', name: "ends", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "ends" }, { value: u64Value, field: "ends" }],
  fills: "elements",
  fields: ["ends"],
};

const status5Value: table.Value = {
  type: "text",
  reader: {
    expected: '"scheduled" or "in_progress" or "completed" or "cancelled"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["scheduled", "in_progress", "completed", "cancelled"],
  },
};

const statusSwarmJobTagRule: table.TagRule = {
  form: '["status", <status>]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "status" }, { value: status5Value, field: "status" }],
  fills: "elements",
  fields: ["status"],
};

const budgetTagRule: table.TagRule = {
  form: '["budget", <budget>, "sat"]',
  selector: { form: '["budget"]', name: "budget", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 3,
  maxItems: 3,
  elements: [{ filler: "budget" }, { value: u64Value, field: "budget" }, { filler: "sat" }],
  fills: "elements",
  fields: ["budget"],
};

const updateTagRule: table.TagRule = {
  form: '["update", <update>]',
  selector: { form: '["update"]', name: "update", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "update" }, { value: anyTextValue, field: "update" }],
  fills: "elements",
  fields: ["update"],
};

const outcomeTagRule: table.TagRule = {
  form: '["result", <result>]',
  selector: { form: '["result"]', name: "result", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "result" }, { value: anyTextValue, field: "result" }],
  fills: "elements",
  fields: ["result"],
};

const swarmJobLayout: table.Layout = {
  class: swarmJobClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: slugTagRule },
    { type: "tag", write: "always", tag: swarmTagRule },
    { type: "tag", write: "always", tag: titleTagRule },
    { type: "tag", write: "always", tag: startsTagRule },
    { type: "tag", write: "always", tag: endsTagRule },
    { type: "tag", write: "always", tag: statusSwarmJobTagRule },
    { type: "tag", write: "always", tag: budgetTagRule },
    { type: "tag", write: "given", tag: updateTagRule },
    { type: "tag", write: "given", tag: outcomeTagRule },
  ],
  rules: [],
  content: { value: anyTextValue, field: "goal" },
};

const sameSwarm1Check: table.Check = {
  type: "same",
  rule: "tag.conflict",
  problem: "The swarm is another buyer's",
  field: "swarm.1",
  others: ["author"],
  when: [{ field: "swarm", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const afterEndsCheck: table.Check = {
  type: "after",
  rule: "tag.conflict",
  problem: "The swarm job does not end after it starts",
  field: "ends",
  others: ["starts"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1SwarmJobForm: table.Form = {
  key: "swarm-job",
  name: "swarm-job",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 30341,
  author: "buyer",
  layout: swarmJobLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [sameSwarm1Check, afterEndsCheck],
  sharesKind: false,
};

const membershipClass: table.Class = {
  type: "membership",
  fields: [
    { name: "address", type: "string", required: true },
    { name: "swarm", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "since", type: "bigint", required: true },
    { name: "minutes", type: "integer", required: true },
    { name: "status", type: "string", required: true },
    { name: "note", type: "string", required: false, default: "" },
  ],
};

const keyAndSlugValue: table.Value = {
  type: "text",
  reader: {
    expected: 'a public key and a slug, joined by ":"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{64}:[a-z0-9-]{1,64}$/u],
    forbidden: [/[^a-z0-9:-]/u],
  },
};

const membershipAddressTagRule: table.TagRule = {
  form: '["d", <address>]',
  selector: { form: '["d"]', name: "d", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "d" }, { value: keyAndSlugValue, field: "address" }],
  fills: "elements",
  fields: ["address"],
};

const swarmBuyerTagRule: table.TagRule = {
  form: '["p", <buyer>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "p" }, { value: pubkeyValue, field: "buyer" }],
  fills: "elements",
  fields: ["buyer"],
};

const sinceTagRule: table.TagRule = {
  form: '["since", <since>]',
  selector: { form: '["since"]', name: "since", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "since" }, { value: u64Value, field: "since" }],
  fills: "elements",
  fields: ["since"],
};

const minutesValue: table.Value = {
  type: "integer",
  reader: {
    expected: "a decimal from 1 to 480",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^(?:[1-9][0-9]?|[1-3][0-9]{2}|4[0-7][0-9]|480)$/u],
    forbidden: [/[^0-9]/u],
  },
};

const minutesTagRule: table.TagRule = {
  form: '["minutes", <minutes>]',
  selector: { form: '["minutes"]', name: "minutes", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "minutes" }, { value: minutesValue, field: "minutes" }],
  fills: "elements",
  fields: ["minutes"],
};

const status6Value: table.Value = {
  type: "text",
  reader: {
    expected: '"joined" or "left"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["joined", "left"],
  },
};

const statusMembershipTagRule: table.TagRule = {
  form: '["status", <status>]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "status" }, { value: status6Value, field: "status" }],
  fills: "elements",
  fields: ["status"],
};

const membershipLayout: table.Layout = {
  class: membershipClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: membershipAddressTagRule },
    { type: "tag", write: "always", tag: swarmTagRule },
    { type: "tag", write: "always", tag: swarmBuyerTagRule },
    { type: "tag", write: "always", tag: sinceTagRule },
    { type: "tag", write: "always", tag: minutesTagRule },
    { type: "tag", write: "always", tag: statusMembershipTagRule },
  ],
  rules: [],
  content: { value: anyTextValue, field: "note" },
};

const sameAddress0Check: table.Check = {
  type: "same",
  rule: "tag.conflict",
  problem: "The membership's address names another buyer",
  field: "address.0",
  others: ["buyer"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameSwarm12Check: table.Check = {
  type: "same",
  rule: "tag.conflict",
  problem: "The membership's swarm is another buyer's",
  field: "swarm.1",
  others: ["buyer"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameAddress1Check: table.Check = {
  type: "same",
  rule: "tag.conflict",
  problem: "The membership's address names another swarm",
  field: "address.1",
  others: ["swarm.2"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1MembershipForm: table.Form = {
  key: "membership",
  name: "membership",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 30342,
  author: "seller",
  layout: membershipLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [sameAddress0Check, sameSwarm12Check, sameAddress1Check],
  sharesKind: false,
};

const decisionClass: table.Class = {
  type: "decision",
  fields: [
    { name: "address", type: "string", required: true },
    { name: "swarm", type: "string", required: false },
    { name: "seller", type: "string", required: true },
    { name: "decision", type: "string", required: true },
    { name: "membershipId", type: "string", required: false },
    { name: "reason", type: "string", required: false, default: "" },
  ],
};

const keyOrKeyAndSlugValue: table.Value = {
  type: "text",
  reader: {
    expected: 'a public key, or a public key and a slug joined by ":"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^[0-9a-f]{64}(?::[a-z0-9-]{1,64})?$/u],
    forbidden: [/[^a-z0-9:-]/u],
  },
};

const decisionAddressTagRule: table.TagRule = {
  form: '["d", <address>]',
  selector: { form: '["d"]', name: "d", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "d" }, { value: keyOrKeyAndSlugValue, field: "address" }],
  fills: "elements",
  fields: ["address"],
};

const optionalSwarmTagRule: table.TagRule = {
  form: '["a", <swarm>]',
  selector: { form: '["a"]', name: "a", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "a" }, { value: swarmAddressValue, field: "swarm" }],
  fills: "elements",
  fields: ["swarm"],
};

const swarmSellerTagRule: table.TagRule = {
  form: '["p", <seller>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "p" }, { value: pubkeyValue, field: "seller" }],
  fills: "elements",
  fields: ["seller"],
};

const decisionValue: table.Value = {
  type: "text",
  reader: {
    expected: '"accepted" or "denied"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["accepted", "denied"],
  },
};

const decisionTagRule: table.TagRule = {
  form: '["decision", <decision>]',
  selector: { form: '["decision"]', name: "decision", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "decision" }, { value: decisionValue, field: "decision" }],
  fills: "elements",
  fields: ["decision"],
};

const membershipTagRule: table.TagRule = {
  form: '["e", <membership_id>]',
  selector: { form: '["e"]', name: "e", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: 2,
  elements: [{ filler: "e" }, { value: eventIdValue, field: "membershipId" }],
  fills: "elements",
  fields: ["membershipId"],
};

const decisionLayout: table.Layout = {
  class: decisionClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: decisionAddressTagRule },
    { type: "tag", write: "given", tag: optionalSwarmTagRule },
    { type: "tag", write: "always", tag: swarmSellerTagRule },
    { type: "tag", write: "always", tag: decisionTagRule },
    { type: "tag", write: "given", tag: membershipTagRule },
  ],
  rules: [],
  content: { value: anyTextValue, field: "reason" },
};

const sameAddress02Check: table.Check = {
  type: "same",
  rule: "tag.conflict",
  problem: "The decision's address names another seller",
  field: "address.0",
  others: ["seller"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameAddress12Check: table.Check = {
  type: "same",
  rule: "tag.conflict",
  problem: "The decision's address and its swarm tag disagree",
  field: "address.1",
  others: ["swarm.2"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer1DecisionForm: table.Form = {
  key: "decision",
  name: "decision",
  profile: "maxplayer-1",
  namespace: "maxplayer",
  version: "1",
  kind: 30343,
  author: "buyer",
  layout: decisionLayout,
  identity: [maxplayer1NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [sameSwarm1Check, sameAddress02Check, sameAddress12Check],
  sharesKind: false,
};

const dispatchClass: table.Class = {
  fields: [
    { name: "agent", type: "string", required: false },
    { name: "harnessFamily", type: "string", required: false },
    { name: "harnessModel", type: "string", required: false },
    { name: "capabilities", type: { items: "string" }, required: false, default: [] },
  ],
};

const attachmentClass: table.Class = {
  fields: [
    { name: "repoId", type: "string", required: true },
    { name: "commitOid", type: "string", required: true },
    { name: "path", type: "string", required: true },
    { name: "sizeBytes", type: "integer", required: true },
    { name: "sha256", type: "string", required: true },
  ],
};

const taskContributionClass: table.Class = {
  fields: [
    { name: "owner", type: "string", required: true },
    { name: "cloneUrl", type: "string", required: true },
    { name: "baseBranch", type: "string", required: true },
    { name: "baseOid", type: "string", required: true },
    { name: "input", type: attachmentClass, required: false },
  ],
};

const publicTaskClass: table.Class = {
  fields: [
    { name: "text", type: "string", required: true },
    { name: "requestedOutput", type: "string", required: true },
    { name: "dispatch", type: dispatchClass, required: true },
    { name: "contribution", type: taskContributionClass, required: false },
  ],
};

const privateOfferClass: table.Class = {
  type: "private-offer",
  fields: [
    { name: "job", type: "string", required: true },
    { name: "discovery", type: "string", required: true },
    { name: "output", type: "string", required: true },
    { name: "amount", type: "bigint", required: true },
    { name: "deadline", type: "bigint", required: true },
    { name: "free", type: "boolean", required: false, default: false },
    { name: "acceptsDelivery", type: { items: "string" }, required: false, default: [] },
    { name: "agent", type: "string", required: false },
    { name: "harnessFamily", type: "string", required: false },
    { name: "capabilities", type: { items: "string" }, required: false, default: [] },
    { name: "checksEnv", type: "string", required: false },
    { name: "isContribution", type: "boolean", required: false, default: false },
    { name: "seller", type: "string", required: false },
    { name: "contentId", type: "string", required: false },
    { name: "contentCommitment", type: "string", required: false },
    { name: "publicTask", type: publicTaskClass, required: false },
    { name: "delivery", type: gitTargetClass, required: false },
  ],
};

const jobTagRule: table.TagRule = {
  form: '["job", <job>]',
  selector: { form: '["job"]', name: "job", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "job" }, { value: hex32Value, field: "job" }],
  fills: "elements",
  fields: ["job"],
};

const visibilityPrivateTagRule: table.TagRule = {
  form: '["visibility", "private"]',
  selector: { form: '["visibility"]', name: "visibility", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "visibility" }, { filler: "private" }],
  fills: "elements",
  fields: [],
};

const discoveryValue: table.Value = {
  type: "text",
  reader: {
    expected: '"targeted" or "open"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["targeted", "open"],
  },
};

const discoveryTagRule: table.TagRule = {
  form: '["discovery", <discovery>]',
  selector: { form: '["discovery"]', name: "discovery", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "discovery" }, { value: discoveryValue, field: "discovery" }],
  fills: "elements",
  fields: ["discovery"],
};

const privateOutputValue: table.Value = {
  type: "text",
  reader: {
    expected: '"text" or "code" or "image" or "audio" or "video" or "data" or "archive" or "other"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["text", "code", "image", "audio", "video", "data", "archive", "other"],
  },
};

const privateOutputTagRule: table.TagRule = {
  form: '["output", <output>]',
  selector: { form: '["output"]', name: "output", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "output" }, { value: privateOutputValue, field: "output" }],
  fills: "elements",
  fields: ["output"],
};

const privateAcceptsDeliveryTagRule: table.TagRule = {
  form: '["param", "accepts-delivery", <accepts_delivery>…]',
  selector: {
    form: '["param", "accepts-delivery"]',
    name: "param",
    constants: [[1, "accepts-delivery"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "accepts-delivery" }],
  fills: "elements",
  fields: ["acceptsDelivery"],
  tail: { value: deliveryValue, field: "acceptsDelivery" },
};

const privateAgentValue: table.Value = {
  type: "text",
  reader: {
    expected: '"claude" or "codex" or "cursor"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["claude", "codex", "cursor"],
  },
};

const privateAgentTagRule: table.TagRule = {
  form: '["param", "agent", <agent>]',
  selector: {
    form: '["param", "agent"]',
    name: "param",
    constants: [[1, "agent"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "param" },
    { filler: "agent" },
    { value: privateAgentValue, field: "agent" },
  ],
  fills: "elements",
  fields: ["agent"],
};

const familyValue: table.Value = {
  type: "text",
  reader: {
    expected: '"claude-code" or "codex" or "cursor" or "goose"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["claude-code", "codex", "cursor", "goose"],
  },
};

const privateFamilyTagRule: table.TagRule = {
  form: '["param", "harness_family", <harness_family>]',
  selector: {
    form: '["param", "harness_family"]',
    name: "param",
    constants: [[1, "harness_family"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "param" },
    { filler: "harness_family" },
    { value: familyValue, field: "harnessFamily" },
  ],
  fills: "elements",
  fields: ["harnessFamily"],
};

const capabilityValue: table.Value = {
  type: "text",
  reader: {
    expected: '"node" or "python" or "rust"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["node", "python", "rust"],
  },
};

const privateAskedCapabilitiesTagRule: table.TagRule = {
  form: '["param", "capability", <capabilities>…]',
  selector: {
    form: '["param", "capability"]',
    name: "param",
    constants: [[1, "capability"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "param" }, { filler: "capability" }],
  fills: "elements",
  fields: ["capabilities"],
  tail: { value: capabilityValue, field: "capabilities" },
};

const checksEnvValue: table.Value = {
  type: "text",
  reader: {
    expected: '"nix-flake" or "container-image"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["nix-flake", "container-image"],
  },
};

const privateChecksEnvTagRule: table.TagRule = {
  form: '["param", "checks-env", <checks_env>]',
  selector: {
    form: '["param", "checks-env"]',
    name: "param",
    constants: [[1, "checks-env"]],
    minItems: 2,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [
    { filler: "param" },
    { filler: "checks-env" },
    { value: checksEnvValue, field: "checksEnv" },
  ],
  fills: "elements",
  fields: ["checksEnv"],
};

const privateJobClassTagRule: table.TagRule = {
  form: '["job-class", "contribution"]',
  selector: { form: '["job-class"]', name: "job-class", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "job-class" }, { filler: "contribution" }],
  fills: "flag",
  fields: ["isContribution"],
};

const contentIdTagRule: table.TagRule = {
  form: '["content-id", <content_id>]',
  selector: { form: '["content-id"]', name: "content-id", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "content-id" }, { value: hex32Value, field: "contentId" }],
  fills: "elements",
  fields: ["contentId"],
};

const contentCommitmentTagRule: table.TagRule = {
  form: '["content-commitment", <content_commitment>]',
  selector: {
    form: '["content-commitment"]',
    name: "content-commitment",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "content-commitment" }, { value: sha256Value, field: "contentCommitment" }],
  fills: "elements",
  fields: ["contentCommitment"],
};

const carriedGroup: table.Group = {
  name: "carried",
  parts: [
    { type: "tag", write: "given", tag: contentIdTagRule },
    { type: "tag", write: "given", tag: contentCommitmentTagRule },
  ],
  fields: ["contentId", "contentCommitment"],
};

const dispatchObjectShape: table.ObjectShape = {
  type: "object",
  class: dispatchClass,
  closed: true,
  properties: [
    { key: "agent", shape: { type: "text", value: nameValue }, field: "agent" },
    { key: "harness_family", shape: { type: "text", value: familyValue }, field: "harnessFamily" },
    { key: "harness_model", shape: { type: "text", value: nameValue }, field: "harnessModel" },
    {
      key: "capabilities",
      shape: {
        type: "array",
        items: { type: "text", value: capabilityValue },
        minItems: 1,
        ascending: true,
      },
      field: "capabilities",
    },
  ],
};

const httpsUrlValue: table.Value = {
  type: "text",
  reader: {
    expected: "an https URL of at most 2,048 bytes, with a host and no user, query or fragment",
    minLength: 0,
    maxLength: 2048,
    maxBytes: 2048,
    patterns: [/^[Hh][Tt][Tt][Pp][Ss]:\/\/[^/?#@:][^/?#@]*(?:\/[^?#]*)?$/u],
    forbidden: [/[\x00-\x20\x7f\\]/u],
  },
};

const gitRefValue: table.Value = {
  type: "text",
  reader: {
    expected: "a git branch name",
    minLength: 1,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [
      /[\x00-\x20\x7f~^:?*\[\\]|[.][.]|@[{]|\/\/|^[-/.]|\/[.]|[/.]$|[.]lock(?:\/|$)|^@$/u,
    ],
  },
};

const attachmentPathValue: table.Value = {
  type: "text",
  reader: {
    expected: 'a relative path with no backslash, ":" or control character, and no segment that is empty, ".", ".." or ".git"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [/[\x00-\x1f\x7f-\x9f:\\]|(?:^|\/)(?:[.]{0,2}|[.][Gg][Ii][Tt])(?:\/|$)/u],
  },
};

const attachmentObjectShape: table.ObjectShape = {
  type: "object",
  class: attachmentClass,
  closed: true,
  properties: [
    { key: "repo_id", shape: { type: "text", value: hex32Value }, field: "repoId", required: true },
    {
      key: "commit_oid",
      shape: { type: "text", value: gitSha1Value },
      field: "commitOid",
      required: true,
    },
    {
      key: "path",
      shape: { type: "text", value: attachmentPathValue },
      field: "path",
      required: true,
    },
    {
      key: "size_bytes",
      shape: { type: "integer", minimum: 0n, maximum: 104857600n },
      field: "sizeBytes",
      required: true,
    },
    { key: "sha256", shape: { type: "text", value: sha256Value }, field: "sha256", required: true },
  ],
};

const taskContributionObjectShape: table.ObjectShape = {
  type: "object",
  class: taskContributionClass,
  closed: true,
  properties: [
    {
      key: "target_owner_pubkey",
      shape: { type: "text", value: pubkeyValue },
      field: "owner",
      required: true,
    },
    {
      key: "target_clone_url",
      shape: { type: "text", value: httpsUrlValue },
      field: "cloneUrl",
      required: true,
    },
    {
      key: "base_branch",
      shape: { type: "text", value: gitRefValue },
      field: "baseBranch",
      required: true,
    },
    {
      key: "base_oid",
      shape: { type: "text", value: gitSha1Value },
      field: "baseOid",
      required: true,
    },
    { key: "accepts", shape: { type: "constant", json: '["fork"]' }, required: true },
    { key: "input", shape: attachmentObjectShape, field: "input" },
  ],
};

const publicTaskObjectShape: table.ObjectShape = {
  type: "object",
  class: publicTaskClass,
  closed: true,
  properties: [
    {
      key: "schema",
      shape: { type: "constant", json: '"maxplayer.public-task.v2"' },
      required: true,
    },
    { key: "text", shape: { type: "text", value: titleValue }, field: "text", required: true },
    {
      key: "requested_output",
      shape: { type: "text", value: nameValue },
      field: "requestedOutput",
      required: true,
    },
    { key: "dispatch", shape: dispatchObjectShape, field: "dispatch", required: true },
    { key: "contribution", shape: taskContributionObjectShape, field: "contribution" },
  ],
  cases: [
    {
      description: "A public task has no input file.",
      when: {
        type: "object",
        properties: [
          { key: "contribution", shape: { type: "object", properties: [] }, required: true },
        ],
      },
      demands: {
        type: "object",
        properties: [
          {
            key: "contribution",
            shape: { type: "object", properties: [{ key: "input", shape: { type: "never" } }] },
          },
        ],
      },
    },
  ],
};

const publicTaskValue: table.Value = {
  type: "text",
  reader: {
    expected: "JSON of at most 16,384 bytes",
    minLength: 0,
    maxLength: 16384,
    maxBytes: 16384,
    patterns: [],
    forbidden: [],
  },
  json: publicTaskObjectShape,
};

const publicTaskTagRule: table.TagRule = {
  form: '["i", <public_task>]',
  selector: { form: '["i"]', name: "i", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "i" }, { value: publicTaskValue, field: "publicTask" }],
  fills: "elements",
  fields: ["publicTask"],
};

const privateRepoValue: table.Value = {
  type: "text",
  reader: {
    expected: "an https URL that ends in the buyer's key and the job tag",
    minLength: 0,
    maxLength: 2048,
    maxBytes: 2048,
    patterns: [
      /\/[0-9a-f]{64}\/[0-9a-f]{64}(?:[.]git)?$/u,
      /^[Hh][Tt][Tt][Pp][Ss]:\/\/[^/?#@:][^/?#@]*(?:\/[^?#]*)?$/u,
    ],
    forbidden: [/[\x00-\x20\x7f\\]/u],
  },
  writer: {
    expected: 'a repository URL with no ".git" at its end',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [/[.]git$/u],
  },
};

const privateRepoTagRule: table.TagRule = {
  form: '["repo", <repo>]',
  selector: { form: '["repo"]', name: "repo", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "repo" }, { value: privateRepoValue, field: "repo" }],
  fills: "elements",
  fields: ["repo"],
};

const privateBranchValue: table.Value = {
  type: "text",
  reader: {
    expected: "refs/heads/delivery/ and 64 lower-case hex digits",
    minLength: 84,
    maxLength: 84,
    maxBytes: Infinity,
    patterns: [/^refs\/heads\/delivery\/[0-9a-f]{64}$/u],
    forbidden: [],
  },
};

const privateBranchTagRule: table.TagRule = {
  form: '["branch", <branch>]',
  selector: { form: '["branch"]', name: "branch", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "branch" }, { value: privateBranchValue, field: "branch" }],
  fills: "elements",
  fields: ["branch"],
};

const privateGitTargetGroup: table.Group = {
  name: "private-git-target",
  parts: [
    { type: "tag", write: "always", tag: deliveryGitTagRule },
    { type: "tag", write: "always", tag: privateRepoTagRule },
    { type: "tag", write: "always", tag: privateBranchTagRule },
  ],
  fields: ["delivery"],
  class: gitTargetClass,
};

const targetedOrOpenRule: table.Rule = {
  description: "A targeted offer names its seller and carries its task. An open offer has a public task instead.",
  when: {
    form: '["discovery", "targeted"]',
    name: "discovery",
    constants: [[1, "targeted"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
      present: true,
    },
    {
      selector: {
        form: '["content-id"]',
        name: "content-id",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: true,
    },
    {
      selector: { form: '["i"]', name: "i", constants: [], minItems: 1, without: [] },
      present: false,
    },
  ],
  otherwise: [
    {
      selector: { form: '["i"]', name: "i", constants: [], minItems: 1, without: [] },
      present: true,
    },
    {
      selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
      present: false,
    },
    {
      selector: {
        form: '["content-id"]',
        name: "content-id",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: false,
    },
  ],
};

const checksNeedContributionRule: table.Rule = {
  description: "Only a contribution has checks to run.",
  when: {
    form: '["param", "checks-env"]',
    name: "param",
    constants: [[1, "checks-env"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: {
        form: '["job-class"]',
        name: "job-class",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [],
};

const emptyContentValue: table.Value = {
  type: "text",
  reader: {
    expected: '""',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: [""],
  },
};

const privateOfferLayout: table.Layout = {
  class: privateOfferClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: jobTagRule },
    { type: "tag", write: "always", tag: visibilityPrivateTagRule },
    { type: "tag", write: "always", tag: discoveryTagRule },
    { type: "tag", write: "always", tag: privateOutputTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: deadlineTagRule },
    { type: "tag", write: "given", tag: freeOfferTagRule },
    { type: "tag", write: "given", tag: privateAcceptsDeliveryTagRule },
    { type: "tag", write: "given", tag: privateAgentTagRule },
    { type: "tag", write: "given", tag: privateFamilyTagRule },
    { type: "tag", write: "given", tag: privateAskedCapabilitiesTagRule },
    { type: "tag", write: "given", tag: privateChecksEnvTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: privateJobClassTagRule },
    { type: "tag", write: "given", tag: sellerTagRule },
    { type: "group", write: "given", group: carriedGroup },
    { type: "tag", write: "given", tag: publicTaskTagRule },
    { type: "group", write: "never", group: privateGitTargetGroup },
  ],
  rules: [freeOfferRule, targetedOrOpenRule, checksNeedContributionRule],
  content: { value: emptyContentValue },
  closed: true,
};

const maxplayer2NamespaceTagRule: table.TagRule = {
  form: '["t", "maxplayer"]',
  selector: { form: '["t"]', name: "t", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "t" }, { filler: "maxplayer" }],
  fills: "elements",
  fields: [],
};

const maxplayer2VersionTagRule: table.TagRule = {
  form: '["v", "2"]',
  selector: { form: '["v"]', name: "v", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "v" }, { filler: "2" }],
  fills: "elements",
  fields: [],
};

const ascendingAcceptsDeliveryCheck: table.Check = {
  type: "ascending",
  rule: "tag.order",
  problem: "The list is not in strictly ascending order",
  field: "acceptsDelivery",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const ascendingCapabilitiesCheck: table.Check = {
  type: "ascending",
  rule: "tag.order",
  problem: "The list is not in strictly ascending order",
  field: "capabilities",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const repositoryDeliveryRepoCheck: table.Check = {
  type: "repository",
  rule: "tag.conflict",
  problem: "The repository is not this buyer's and this job's",
  field: "delivery.repo",
  others: ["author", "job"],
  when: [{ field: "delivery", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const togetherIsContributionCheck: table.Check = {
  type: "together",
  rule: "content.binding",
  problem: "The offer's tags and its task disagree on whether it is a contribution",
  field: "isContribution",
  others: ["publicTask.contribution"],
  when: [{ field: "publicTask", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameAgentCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The offer's tags and its task disagree on the agent",
  field: "agent",
  others: ["publicTask.dispatch.agent"],
  when: [{ field: "publicTask", values: [] }],
  unless: [],
  choices: ["claude", "codex", "cursor"],
  number: 0,
  terms: {},
  writers: false,
};

const sameHarnessFamilyCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The offer's tags and its task disagree on the family of harness",
  field: "harnessFamily",
  others: ["publicTask.dispatch.harnessFamily"],
  when: [{ field: "publicTask", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const sameCapabilitiesCheck: table.Check = {
  type: "same",
  rule: "content.binding",
  problem: "The offer's tags and its task disagree on the capabilities",
  field: "capabilities",
  others: ["publicTask.dispatch.capabilities"],
  when: [{ field: "publicTask", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer2PrivateOfferForm: table.Form = {
  key: "private-offer",
  name: "offer",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3401,
  author: "buyer",
  layout: privateOfferLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [
    afterDeadlineCheck,
    ascendingAcceptsDeliveryCheck,
    ascendingCapabilitiesCheck,
    repositoryDeliveryRepoCheck,
    togetherIsContributionCheck,
    sameAgentCheck,
    sameHarnessFamilyCheck,
    sameCapabilitiesCheck,
  ],
  sharesKind: false,
  carries: { types: ["task"], confirmed: true },
};

const privateRootTagRule: table.TagRule = {
  form: '["e", <offer_id>, "", "root"]',
  selector: {
    form: '["e", …, …, "root"]',
    name: "e",
    constants: [[3, "root"]],
    minItems: 4,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "offerId" },
    { filler: "" },
    { filler: "root" },
  ],
  fills: "elements",
  fields: ["offerId"],
};

const privatePartiesTagRule: table.TagRule = {
  form: '["p", <pubkey>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 2,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue }],
  fills: "parties",
  fields: ["buyer", "seller"],
  authorOptional: true,
};

const privateRequestValue: table.Value = {
  type: "text",
  reader: {
    expected: "a payment request of at most 16,384 bytes that starts with creqA or CREQB1",
    minLength: 0,
    maxLength: 16384,
    maxBytes: 16384,
    patterns: [/^(?:creqA|creqb1|CREQB1)/u],
    forbidden: [],
  },
};

const privateCreqTagRule: table.TagRule = {
  form: '["creq", <creq>]',
  selector: { form: '["creq"]', name: "creq", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "creq" }, { value: privateRequestValue, field: "creq" }],
  fills: "elements",
  fields: ["creq"],
};

const privateAgentsTagRule: table.TagRule = {
  form: '["agents", <agents>…]',
  selector: { form: '["agents"]', name: "agents", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "agents" }],
  fills: "elements",
  fields: ["agents"],
  tail: { value: privateAgentValue, field: "agents" },
};

const privateFamiliesTagRule: table.TagRule = {
  form: '["harness_family", <harness_families>…]',
  selector: {
    form: '["harness_family"]',
    name: "harness_family",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "harness_family" }],
  fills: "elements",
  fields: ["harnessFamilies"],
  tail: { value: familyValue, field: "harnessFamilies" },
};

const privateCapabilitiesTagRule: table.TagRule = {
  form: '["capabilities", <capabilities>…]',
  selector: {
    form: '["capabilities"]',
    name: "capabilities",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "capabilities" }],
  fills: "elements",
  fields: ["capabilities"],
  tail: { value: capabilityValue, field: "capabilities" },
};

const privateClaimLayout: table.Layout = {
  class: claimClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: statusProcessingTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "always", tag: privatePartiesTagRule },
    { type: "tag", write: "given", tag: privateCreqTagRule },
    { type: "tag", write: "given", tag: freeClaimTagRule },
    { type: "tag", write: "given", tag: privateAgentsTagRule },
    { type: "tag", write: "given", tag: privateFamiliesTagRule },
    { type: "tag", write: "given", tag: privateCapabilitiesTagRule },
    { type: "tag", write: "given", tag: sessionTagRule },
    { type: "group", write: "given", group: carriedGroup },
  ],
  rules: [paidOrFreeRule],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const exactRequestCreqCheck: table.Check = {
  type: "exact-request",
  rule: "creq.format",
  problem: "The payment request cannot be read",
  field: "creq",
  others: ["offerId"],
  when: [{ field: "creq", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const ascendingAgentsCheck: table.Check = {
  type: "ascending",
  rule: "tag.order",
  problem: "The list is not in strictly ascending order",
  field: "agents",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const ascendingHarnessFamiliesCheck: table.Check = {
  type: "ascending",
  rule: "tag.order",
  problem: "The list is not in strictly ascending order",
  field: "harnessFamilies",
  others: [],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer2PrivateClaimForm: table.Form = {
  key: "private-claim",
  name: "claim",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3402,
  author: "seller",
  layout: privateClaimLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [
    authorSellerCheck,
    exactRequestCreqCheck,
    ascendingAgentsCheck,
    ascendingHarnessFamiliesCheck,
    ascendingCapabilitiesCheck,
  ],
  sharesKind: false,
  chosenBy: "private",
  carries: { types: ["claim_details"], confirmed: true },
};

const distinctPartiesTagRule: table.TagRule = {
  form: '["p", <pubkey>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 2,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue }],
  fills: "parties",
  fields: ["buyer", "seller"],
};

const privateAwardLayout: table.Layout = {
  class: awardClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "always", tag: claimTagRule },
    { type: "tag", write: "always", tag: distinctPartiesTagRule },
  ],
  rules: [],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const maxplayer2PrivateAwardForm: table.Form = {
  key: "private-award",
  name: "award",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3405,
  author: "buyer",
  layout: privateAwardLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [authorBuyerCheck],
  sharesKind: false,
  chosenBy: "private",
};

const privateCommitTagRule: table.TagRule = {
  form: '["commit", <commit>]',
  selector: { form: '["commit"]', name: "commit", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "commit" }, { value: gitSha1Value, field: "commit" }],
  fills: "elements",
  fields: ["commit"],
};

const optionalPrivateRepoTagRule: table.TagRule = {
  form: '["repo", <repo>]',
  selector: { form: '["repo"]', name: "repo", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "repo" }, { value: privateRepoValue, field: "repo" }],
  fills: "elements",
  fields: ["repo"],
};

const optionalPrivateBranchTagRule: table.TagRule = {
  form: '["branch", <branch>]',
  selector: { form: '["branch"]', name: "branch", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "branch" }, { value: privateBranchValue, field: "branch" }],
  fills: "elements",
  fields: ["branch"],
};

const privateFollowUpTagRule: table.TagRule = {
  form: '["e", <follow_up_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "followUpId" },
    { filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["followUpId"],
};

const awardTagRule: table.TagRule = {
  form: '["award", <award_id>]',
  selector: { form: '["award"]', name: "award", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "award" }, { value: eventIdValue, field: "awardId" }],
  fills: "elements",
  fields: ["awardId"],
};

const optionalWallTimeTagRule: table.TagRule = {
  form: '["wall_time", <wall_time_ms>, "ms"]',
  selector: { form: '["wall_time"]', name: "wall_time", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 3,
  maxItems: Infinity,
  elements: [{ filler: "wall_time" }, { value: u64Value, field: "wallTimeMs" }, { filler: "ms" }],
  fills: "elements",
  fields: ["wallTimeMs"],
};

const usageGroup: table.Group = {
  name: "usage",
  parts: [
    { type: "tag", write: "always", tag: metadataTrustTagRule },
    { type: "tag", write: "given", tag: optionalWallTimeTagRule },
    { type: "tag", write: "given", tag: tokensInputTagRule },
    { type: "tag", write: "given", tag: tokensOutputTagRule },
    { type: "tag", write: "given", tag: tokensTotalTagRule },
  ],
  fields: ["usage"],
  class: usageClass,
};

const privateAnswerRule: table.Rule = {
  description: "An inline result carries its answer as a body.",
  when: {
    form: '["delivery", "inline"]',
    name: "delivery",
    constants: [[1, "inline"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: {
        form: '["content-id"]',
        name: "content-id",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [],
};

const privateResultLayout: table.Layout = {
  class: resultClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "always", tag: buyerTagRule },
    { type: "tag", write: "always", tag: deliveryTagRule },
    { type: "tag", write: "given", tag: privateCommitTagRule },
    { type: "tag", write: "given", tag: optionalPrivateRepoTagRule },
    { type: "tag", write: "given", tag: optionalPrivateBranchTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "tag", write: "given", tag: privateFollowUpTagRule },
    { type: "tag", write: "given", tag: turnStatusTagRule },
    { type: "tag", write: "given", tag: contextResetTagRule },
    { type: "tag", write: "given", tag: privateCreqTagRule },
    { type: "tag", write: "given", tag: sigContributionTagRule },
    { type: "tag", write: "always", tag: privateOutputTagRule },
    { type: "tag", write: "given", tag: awardTagRule },
    { type: "group", write: "given", group: carriedGroup },
    { type: "group", write: "never", group: usageGroup },
  ],
  rules: [gitResultRule, inlineResultRule, laterRequestRule, privateAnswerRule],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const exactRequestCreq2Check: table.Check = {
  type: "exact-request",
  rule: "creq.format",
  problem: "The payment request cannot be read",
  field: "creq",
  others: ["followUpId"],
  when: [{ field: "creq", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const togetherUsageCheck: table.Check = {
  type: "together",
  rule: "tag.conflict",
  problem: "The event marks its metadata as unverified, but has none",
  field: "usage",
  others: ["usage.wallTimeMs", "usage.inputTokens", "usage.outputTokens", "usage.totalTokens"],
  when: [],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer2PrivateResultForm: table.Form = {
  key: "private-result",
  name: "result",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3403,
  author: "seller",
  layout: privateResultLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [exactRequestCreq2Check, togetherUsageCheck],
  sharesKind: false,
  chosenBy: "private",
  carries: { types: ["answer"], confirmed: true },
};

const privateResultTagRule: table.TagRule = {
  form: '["e", <result_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 0,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "resultId" },
    { filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["resultId"],
};

const privateAcceptLayout: table.Layout = {
  class: acceptClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "always", tag: unmarkedClaimTagRule },
    { type: "tag", write: "always", tag: privatePartiesTagRule },
    { type: "tag", write: "given", tag: privateResultTagRule },
  ],
  rules: [],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const maxplayer2PrivateAcceptForm: table.Form = {
  key: "private-accept",
  name: "accept",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3406,
  author: "buyer",
  layout: privateAcceptLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [authorBuyerCheck],
  sharesKind: false,
  chosenBy: "private",
};

const requiredPrivateResultTagRule: table.TagRule = {
  form: '["e", <result_id>, "", "reply"]',
  selector: {
    form: '["e", …, …, "reply"]',
    name: "e",
    constants: [[3, "reply"]],
    minItems: 4,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 4,
  maxItems: Infinity,
  elements: [
    { filler: "e" },
    { value: eventIdValue, field: "resultId" },
    { filler: "" },
    { filler: "reply" },
  ],
  fills: "elements",
  fields: ["resultId"],
};

const privateSellerTagRule: table.TagRule = {
  form: '["p", <pubkey>]',
  selector: { form: '["p"]', name: "p", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 2,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "p" }, { value: pubkeyValue }],
  fills: "parties",
  fields: ["seller"],
  authorOptional: true,
};

const requiredPrivateCommitTagRule: table.TagRule = {
  form: '["commit", <commit>]',
  selector: { form: '["commit"]', name: "commit", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "commit" }, { value: gitSha1Value, field: "commit" }],
  fills: "elements",
  fields: ["commit"],
};

const privateRejectCodeValue: table.Value = {
  type: "text",
  reader: {
    expected: '"verify_not_descendant" or "verify_tip_mismatch" or "verify_content_refused" or "verify_no_sentinel" or "verify_reserved_path" or "verify_attestation_missing" or "verify_attestation_mismatch" or "checks_failed" or "other"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: [
      "verify_not_descendant",
      "verify_tip_mismatch",
      "verify_content_refused",
      "verify_no_sentinel",
      "verify_reserved_path",
      "verify_attestation_missing",
      "verify_attestation_mismatch",
      "checks_failed",
      "other",
    ],
  },
};

const privateRejectCodeTagRule: table.TagRule = {
  form: '["reason_code", <reason_code>]',
  selector: {
    form: '["reason_code"]',
    name: "reason_code",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "reason_code" }, { value: privateRejectCodeValue, field: "reasonCode" }],
  fills: "elements",
  fields: ["reasonCode"],
};

const privateRejectLayout: table.Layout = {
  class: rejectClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: statusRejectedTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "always", tag: requiredPrivateResultTagRule },
    { type: "tag", write: "always", tag: privateSellerTagRule },
    { type: "tag", write: "always", tag: requiredPrivateCommitTagRule },
    { type: "tag", write: "always", tag: privateRejectCodeTagRule },
    { type: "group", write: "given", group: carriedGroup },
  ],
  rules: [],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const maxplayer2PrivateRejectForm: table.Form = {
  key: "private-reject",
  name: "reject",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3407,
  author: "buyer",
  layout: privateRejectLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [],
  sharesKind: false,
  chosenBy: "private",
  carries: { types: ["rejection"], confirmed: true },
};

const status7Value: table.Value = {
  type: "text",
  reader: {
    expected: '"error" or "refusal" or "claim_released" or "progress"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["error", "refusal", "claim_released", "progress"],
  },
};

const privateStatusTagRule: table.TagRule = {
  form: '["status", <status>]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { value: status7Value, field: "status" }],
  fills: "elements",
  fields: ["status"],
};

const privateFeedbackCodeValue: table.Value = {
  type: "text",
  reader: {
    expected: "one of the reason codes of a private job",
    minLength: 1,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: [
      "below_rate",
      "unsupported_version",
      "mint_incompatible",
      "at_capacity",
      "execution_failed",
      "delivery_failed",
      "no_sentinel",
      "session_expired",
      "turn_too_large",
      "other",
    ],
  },
};

const privateFeedbackCodeTagRule: table.TagRule = {
  form: '["reason_code", <reason_code>]',
  selector: {
    form: '["reason_code"]',
    name: "reason_code",
    constants: [],
    minItems: 1,
    without: [],
  },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "reason_code" }, { value: privateFeedbackCodeValue, field: "reasonCode" }],
  fills: "elements",
  fields: ["reasonCode"],
};

const optionalAwardTagRule: table.TagRule = {
  form: '["award", <award_id>]',
  selector: { form: '["award"]', name: "award", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "award" }, { value: eventIdValue, field: "awardId" }],
  fills: "elements",
  fields: ["awardId"],
};

const progressNeedsAwardRule: table.Rule = {
  description: "Only an awarded seller reports progress.",
  when: {
    form: '["status", "progress"]',
    name: "status",
    constants: [[1, "progress"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: { form: '["award"]', name: "award", constants: [], minItems: 1, without: [] },
      present: true,
    },
  ],
  otherwise: [],
};

const privateFeedbackLayout: table.Layout = {
  class: feedbackClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: privateStatusTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "always", tag: privatePartiesTagRule },
    { type: "tag", write: "given", tag: privateFeedbackCodeTagRule },
    { type: "tag", write: "given", tag: privateFollowUpTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: optionalAwardTagRule },
    { type: "group", write: "given", group: carriedGroup },
  ],
  rules: [progressNeedsAwardRule],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const maxplayer2PrivateFeedbackForm: table.Form = {
  key: "private-feedback",
  name: "feedback",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3404,
  author: "seller",
  layout: privateFeedbackLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [authorSellerCheck],
  sharesKind: false,
  chosenBy: "private",
  carries: { types: ["feedback", "progress"], confirmed: true },
};

const normalPrivateMintValue: table.Value = {
  type: "text",
  reader: {
    expected: "an https URL with no user, query or fragment, or nostr:// and an npub, in at most 2,048 bytes",
    minLength: 0,
    maxLength: 2048,
    maxBytes: 2048,
    patterns: [
      /^(?:[Hh][Tt][Tt][Pp][Ss]:\/\/[^/?#@:][^/?#@]*(?:\/[^?#]*)?|nostr:\/\/npub1[02-9ac-hj-np-z]{58})$/u,
    ],
    forbidden: [/[\x00-\x20\x7f\\]/u],
    format: "mint",
  },
  writer: {
    expected: 'a mint URL with its scheme and host in lower case and no trailing "/"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^[^A-Z/]+:\/\/[^A-Z/]+(?:\/|$)/u],
    forbidden: [/\/$/u],
  },
};

const privateMintTagRule: table.TagRule = {
  form: '["mint", <mint>]',
  selector: { form: '["mint"]', name: "mint", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "mint" }, { value: normalPrivateMintValue, field: "mint" }],
  fills: "elements",
  fields: ["mint"],
};

const requiredCreqHashTagRule: table.TagRule = {
  form: '["creq-hash", <creq_hash>]',
  selector: { form: '["creq-hash"]', name: "creq-hash", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "creq-hash" }, { value: sha256Value, field: "creqHash" }],
  fills: "elements",
  fields: ["creqHash"],
};

const privateReceiptLayout: table.Layout = {
  class: receiptClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "always", tag: requiredPrivateResultTagRule },
    { type: "tag", write: "always", tag: privatePartiesTagRule },
    { type: "tag", write: "always", tag: privateMintTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "tag", write: "always", tag: sigBuyerTagRule },
    { type: "tag", write: "given", tag: requiredCreqHashTagRule },
    { type: "tag", write: "given", tag: deliveryHashTagRule },
    { type: "tag", write: "given", tag: deliveryKindTagRule },
    { type: "group", write: "never", group: usageGroup },
  ],
  rules: [],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const lengthDeliveryHashCheck: table.Check = {
  type: "length",
  rule: "tag.conflict",
  problem: "A git delivery is not named by a commit of 40 hex digits",
  field: "deliveryHash",
  others: [],
  when: [{ field: "deliveryKind", values: ["fork"] }],
  unless: [],
  choices: [],
  number: 40,
  terms: {},
  writers: false,
};

const lengthDeliveryHash2Check: table.Check = {
  type: "length",
  rule: "tag.conflict",
  problem: "An inline delivery is not named by a commitment of 64 hex digits",
  field: "deliveryHash",
  others: [],
  when: [{ field: "deliveryKind", values: ["inline"] }],
  unless: [],
  choices: [],
  number: 64,
  terms: {},
  writers: false,
};

const maxplayer2PrivateReceiptForm: table.Form = {
  key: "private-receipt",
  name: "receipt",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3400,
  author: "buyer",
  layout: privateReceiptLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [
    {
      form: '["visibility", "public"]',
      name: "visibility",
      constants: [[1, "public"]],
      minItems: 2,
      without: [],
    },
  ],
  checks: [
    authorBuyerCheck,
    lengthDeliveryHashCheck,
    lengthDeliveryHash2Check,
    presentDeliveryHashCheck,
    signatureSellerSigCheck,
    signatureBuyerSigCheck,
    togetherUsageCheck,
  ],
  sharesKind: false,
  chosenBy: "private",
};

const privateTurnValue: table.Value = {
  type: "integer",
  reader: {
    expected: "a decimal from 2 to 18446744073709551615, with no sign, padding or fraction",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [
      /^(?:0|[1-9][0-9]{0,18}|1[0-7][0-9]{18}|18[0-3][0-9]{17}|184[0-3][0-9]{16}|1844[0-5][0-9]{15}|18446[0-6][0-9]{14}|184467[0-3][0-9]{13}|1844674[0-3][0-9]{12}|184467440[0-6][0-9]{10}|1844674407[0-2][0-9]{9}|18446744073[0-6][0-9]{8}|1844674407370[0-8][0-9]{6}|18446744073709[0-4][0-9]{5}|184467440737095[0-4][0-9]{4}|18446744073709550[0-9]{3}|18446744073709551[0-5][0-9]{2}|1844674407370955160[0-9]|1844674407370955161[0-5])$/u,
    ],
    forbidden: [/^[01]$/u, /[^0-9]/u],
  },
};

const privateTurnTagRule: table.TagRule = {
  form: '["turn", <turn>]',
  selector: { form: '["turn"]', name: "turn", constants: [], minItems: 1, without: [] },
  minCount: 0,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "turn" }, { value: privateTurnValue, field: "turn" }],
  fills: "elements",
  fields: ["turn"],
};

const privateTurnOrCloseRule: table.Rule = {
  description: "A turn has its number, its deadline, a body and the last result. A close has none of the first three.",
  when: {
    form: '["status", "turn"]',
    name: "status",
    constants: [[1, "turn"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: {
        form: '["e", …, …, "reply"]',
        name: "e",
        constants: [[3, "reply"]],
        minItems: 4,
        without: [],
      },
      present: true,
    },
    {
      selector: { form: '["turn"]', name: "turn", constants: [], minItems: 1, without: [] },
      present: true,
    },
    {
      selector: {
        form: '["param", "deadline"]',
        name: "param",
        constants: [[1, "deadline"]],
        minItems: 2,
        without: [],
      },
      present: true,
    },
    {
      selector: {
        form: '["content-id"]',
        name: "content-id",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [
    {
      selector: { form: '["turn"]', name: "turn", constants: [], minItems: 1, without: [] },
      present: false,
    },
    {
      selector: {
        form: '["param", "deadline"]',
        name: "param",
        constants: [[1, "deadline"]],
        minItems: 2,
        without: [],
      },
      present: false,
    },
    {
      selector: {
        form: '["content-id"]',
        name: "content-id",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: false,
    },
  ],
};

const privateFollowUpLayout: table.Layout = {
  class: followUpClass,
  parts: [
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "always", tag: privateRootTagRule },
    { type: "tag", write: "given", tag: privateResultTagRule },
    { type: "tag", write: "always", tag: statusFollowUpTagRule },
    { type: "tag", write: "given", tag: privateTurnTagRule },
    { type: "tag", write: "given", tag: turnDeadlineTagRule },
    { type: "tag", write: "always", tag: requiredSellerTagRule },
    { type: "group", write: "given", group: carriedGroup },
  ],
  rules: [privateTurnOrCloseRule],
  content: { value: emptyContentValue },
  closed: true,
  flag: "private",
};

const maxplayer2PrivateFollowUpForm: table.Form = {
  key: "private-follow-up",
  name: "follow-up",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3412,
  author: "buyer",
  layout: privateFollowUpLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
  chosenBy: "private",
  carries: { types: ["follow_up"], confirmed: false },
};

const visibilityPublicTagRule: table.TagRule = {
  form: '["visibility", "public"]',
  selector: { form: '["visibility"]', name: "visibility", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "visibility" }, { filler: "public" }],
  fills: "elements",
  fields: [],
};

const maxplayer2OfferLayout: table.Layout = {
  class: offerClass,
  parts: [
    { type: "tag", write: "always", tag: taskTagRule },
    { type: "tag", write: "always", tag: outputTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: deadlineTagRule },
    { type: "tag", write: "given", tag: agentTagRule },
    { type: "tag", write: "given", tag: askedFamilyTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: askedModelTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: askedCapabilitiesTagRule },
    { type: "tag", write: "given", tag: checksEnvTagRule, anyPlace: true },
    { type: "tag", write: "given", tag: acceptsDeliveryTagRule },
    { type: "tag", write: "given", tag: freeOfferTagRule },
    { type: "tag", write: "given", tag: sellerTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "group", write: "given", group: gitTargetGroup },
    { type: "group", write: "given", group: contributionGroup },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
  ],
  rules: [freeOfferRule, modelNeedsAgentRule],
};

const maxplayer2OfferForm: table.Form = {
  key: "offer",
  name: "offer",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3401,
  author: "buyer",
  layout: maxplayer2OfferLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [
    afterDeadlineCheck,
    oneOfHarnessFamilyCheck,
    oneOfHarnessFamily2Check,
    oneOfHarnessFamily3Check,
  ],
  sharesKind: false,
};

const maxplayer2ClaimLayout: table.Layout = {
  class: claimClass,
  parts: [
    { type: "tag", write: "always", tag: statusProcessingTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: distinctPartiesTagRule },
    { type: "tag", write: "given", tag: optionalCreqTagRule },
    { type: "tag", write: "given", tag: freeClaimTagRule },
    { type: "tag", write: "given", tag: agentsTagRule },
    { type: "tag", write: "given", tag: harnessFamilyTagRule },
    { type: "tag", write: "given", tag: capabilitiesTagRule },
    { type: "tag", write: "given", tag: harnessModelTagRule },
    { type: "tag", write: "given", tag: sessionTagRule, lenient: true },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
  ],
  rules: [paidOrFreeRule],
};

const maxplayer2ClaimForm: table.Form = {
  key: "claim",
  name: "claim",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3402,
  author: "seller",
  layout: maxplayer2ClaimLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck, requestCreqCheck],
  sharesKind: false,
};

const maxplayer2AwardLayout: table.Layout = {
  class: awardClass,
  parts: [
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: claimTagRule },
    { type: "tag", write: "always", tag: distinctPartiesTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
  ],
  rules: [],
};

const maxplayer2AwardForm: table.Form = {
  key: "award",
  name: "award",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3405,
  author: "buyer",
  layout: maxplayer2AwardLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
};

const publicAnswerRule: table.Rule = {
  description: "An inline result carries a body, and a public git result carries none.",
  when: {
    form: '["delivery", "inline"]',
    name: "delivery",
    constants: [[1, "inline"]],
    minItems: 2,
    without: [],
  },
  demands: [
    {
      selector: {
        form: '["content-id"]',
        name: "content-id",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: true,
    },
  ],
  otherwise: [
    {
      selector: {
        form: '["content-id"]',
        name: "content-id",
        constants: [],
        minItems: 1,
        without: [],
      },
      present: false,
    },
  ],
};

const maxplayer2ResultLayout: table.Layout = {
  class: resultClass,
  parts: [
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: buyerTagRule },
    { type: "tag", write: "always", tag: deliveryTagRule },
    { type: "tag", write: "always", tag: outputTagRule },
    { type: "tag", write: "given", tag: optionalCommitTagRule },
    { type: "tag", write: "given", tag: optionalRepoTagRule },
    { type: "tag", write: "given", tag: optionalBranchTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "group", write: "given", group: executionGroup },
    { type: "tag", write: "given", tag: optionalFollowUpTagRule },
    { type: "tag", write: "given", tag: turnStatusTagRule },
    { type: "tag", write: "given", tag: contextResetTagRule },
    { type: "tag", write: "given", tag: optionalCreqTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "group", write: "given", group: contributionGroup },
    { type: "tag", write: "given", tag: sigContributionTagRule },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
    { type: "tag", write: "given", tag: awardTagRule },
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "group", write: "given", group: carriedGroup },
  ],
  rules: [
    signedContributionRule,
    gitResultRule,
    inlineResultRule,
    laterRequestRule,
    publicAnswerRule,
  ],
  content: {
    value: anyTextValue,
    field: "envelope",
    template: ["delivery commit ", { term: "commit" }],
  },
};

const envelopeEnvelopeCheck: table.Check = {
  type: "envelope",
  rule: "content.shape",
  problem: "The result's content is no content envelope",
  field: "envelope",
  others: [],
  when: [{ field: "delivery", values: ["inline"] }],
  unless: [],
  choices: [],
  number: 0,
  terms: {},
  writers: false,
};

const maxplayer2ResultForm: table.Form = {
  key: "result",
  name: "result",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3403,
  author: "seller",
  layout: maxplayer2ResultLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [
    signatureContributionSigCheck,
    onlyContributionAcceptsCheck,
    sumExecutionTotalTokensCheck,
    requestCreq2Check,
    envelopeEnvelopeCheck,
  ],
  sharesKind: false,
  carries: { types: ["answer"], confirmed: true },
};

const maxplayer2AcceptLayout: table.Layout = {
  class: acceptClass,
  parts: [
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: unmarkedClaimTagRule },
    { type: "tag", write: "always", tag: distinctPartiesTagRule },
    { type: "tag", write: "given", tag: optionalResultTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
  ],
  rules: [],
};

const maxplayer2AcceptForm: table.Form = {
  key: "accept",
  name: "accept",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3406,
  author: "buyer",
  layout: maxplayer2AcceptLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
};

const maxplayer2RejectLayout: table.Layout = {
  class: rejectClass,
  parts: [
    { type: "tag", write: "always", tag: statusRejectedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: resultTagRule },
    { type: "tag", write: "always", tag: requiredSellerTagRule },
    { type: "tag", write: "always", tag: commitTagRule },
    { type: "tag", write: "always", tag: rejectCodeTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
  ],
  rules: [],
  content: { value: rejectTextValue, field: "content" },
};

const maxplayer2RejectForm: table.Form = {
  key: "reject",
  name: "reject",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3407,
  author: "buyer",
  layout: maxplayer2RejectLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
};

const maxplayer2FeedbackLayout: table.Layout = {
  class: feedbackClass,
  parts: [
    { type: "tag", write: "always", tag: statusLaterFeedbackTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: distinctPartiesTagRule },
    { type: "tag", write: "given", tag: feedbackCodeTagRule, expected: true },
    { type: "tag", write: "given", tag: optionalFollowUpTagRule, anyPlace: true },
    { type: "identity", write: "always", of: "namespace" },
    { type: "tag", write: "given", tag: feedbackDetailTagRule },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
  ],
  rules: [],
  content: { value: anyTextValue, field: "content" },
};

const maxplayer2FeedbackForm: table.Form = {
  key: "feedback",
  name: "feedback",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3404,
  author: "seller",
  layout: maxplayer2FeedbackLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck, oneOfStatusCheck],
  sharesKind: false,
};

const maxplayer2ReceiptLayout: table.Layout = {
  class: receiptClass,
  parts: [
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: resultTagRule },
    { type: "tag", write: "always", tag: distinctPartiesTagRule },
    { type: "tag", write: "always", tag: mintTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "tag", write: "always", tag: sigBuyerTagRule },
    { type: "tag", write: "given", tag: creqHashTagRule, expected: true },
    { type: "group", write: "given", group: paidDeliveryGroup, expected: true },
    { type: "group", write: "never", group: executionGroup },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "tag", write: "always", tag: visibilityPublicTagRule },
    { type: "tag", write: "given", tag: jobTagRule },
  ],
  rules: [],
};

const maxplayer2ReceiptForm: table.Form = {
  key: "receipt",
  name: "receipt",
  profile: "maxplayer-2",
  namespace: "maxplayer",
  version: "2",
  kind: 3400,
  author: "buyer",
  layout: maxplayer2ReceiptLayout,
  identity: [maxplayer2NamespaceTagRule, maxplayer2VersionTagRule],
  marks: [],
  without: [],
  checks: [
    authorBuyerCheck,
    presentDeliveryHashCheck,
    signatureSellerSigCheck,
    signatureBuyerSigCheck,
  ],
  sharesKind: false,
};

const bodyB64Value: table.Value = {
  type: "text",
  reader: {
    expected: "standard base64 with padding",
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [/^[A-Za-z0-9+/]*={0,2}$/u],
    forbidden: [/[^A-Za-z0-9+/=]/u],
  },
};

const contentEnvelopeObjectShape: table.ObjectShape = {
  type: "object",
  closed: true,
  maxBytes: 23552,
  properties: [
    {
      key: "schema",
      shape: { type: "constant", json: '"maxplayer.content-envelope.v2"' },
      required: true,
    },
    { key: "nonce", shape: { type: "text", value: hex32Value }, required: true },
    { key: "body_b64", shape: { type: "text", value: bodyB64Value }, required: true },
  ],
};

const typeValue: table.Value = {
  type: "text",
  reader: {
    expected: '"task" or "claim_details"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["task", "claim_details"],
  },
};

const type2Value: table.Value = {
  type: "text",
  reader: {
    expected: '"answer" or "progress" or "rejection" or "follow_up"',
    minLength: 0,
    maxLength: Infinity,
    maxBytes: Infinity,
    patterns: [],
    forbidden: [],
    choices: ["answer", "progress", "rejection", "follow_up"],
  },
};

const contentBodyClass: table.Class = {
  fields: [
    { name: "job", type: "string", required: true },
    { name: "offerId", type: "string", required: false },
    { name: "awardId", type: "string", required: false },
    { name: "messageId", type: "string", required: true },
    { name: "type", type: "string", required: true },
    { name: "revision", type: "bigint", required: false, default: 0n },
    { name: "supersedes", type: "string", required: false },
    { name: "author", type: "string", required: true },
    { name: "recipients", type: { items: "string" }, required: true },
    { name: "text", type: "string", required: true },
    { name: "requestedOutput", type: "string", required: false },
    { name: "dispatch", type: dispatchClass, required: false },
    { name: "attachments", type: { items: attachmentClass }, required: false, default: [] },
    { name: "contribution", type: taskContributionClass, required: false },
  ],
};

const contentBodyObjectShape: table.ObjectShape = {
  type: "object",
  class: contentBodyClass,
  closed: true,
  maxBytes: 16384,
  properties: [
    { key: "schema", shape: { type: "constant", json: '"maxplayer.content.v2"' }, required: true },
    { key: "job_id", shape: { type: "text", value: hex32Value }, field: "job", required: true },
    {
      key: "offer_id",
      shape: { type: "choice", options: [{ type: "text", value: eventIdValue }, { type: "null" }] },
      field: "offerId",
      required: true,
    },
    {
      key: "award_id",
      shape: { type: "choice", options: [{ type: "text", value: eventIdValue }, { type: "null" }] },
      field: "awardId",
      required: true,
    },
    {
      key: "message_id",
      shape: { type: "text", value: hex32Value },
      field: "messageId",
      required: true,
    },
    { key: "type", shape: { type: "text", value: nameValue }, field: "type", required: true },
    {
      key: "revision",
      shape: { type: "integer", minimum: 0n, maximum: 18446744073709551615n },
      field: "revision",
      required: true,
    },
    {
      key: "supersedes",
      shape: { type: "choice", options: [{ type: "text", value: hex32Value }, { type: "null" }] },
      field: "supersedes",
      required: true,
    },
    { key: "author", shape: { type: "text", value: pubkeyValue }, field: "author", required: true },
    {
      key: "recipients",
      shape: {
        type: "array",
        items: { type: "text", value: pubkeyValue },
        minItems: 1,
        maxItems: 3,
        ascending: true,
      },
      field: "recipients",
      required: true,
    },
    { key: "text", shape: { type: "text", value: anyTextValue }, field: "text", required: true },
    {
      key: "requested_output",
      shape: { type: "text", value: nameValue },
      field: "requestedOutput",
    },
    { key: "dispatch", shape: dispatchObjectShape, field: "dispatch" },
    {
      key: "attachments",
      shape: { type: "array", items: attachmentObjectShape, minItems: 0 },
      field: "attachments",
      required: true,
    },
    { key: "contribution", shape: taskContributionObjectShape, field: "contribution" },
  ],
  cases: [
    {
      description: "A task has text, an output and a dispatch, and comes before the offer. No other body has an output or a contribution.",
      when: {
        type: "object",
        properties: [{ key: "type", shape: { type: "constant", json: '"task"' }, required: true }],
      },
      demands: {
        type: "object",
        properties: [
          { key: "offer_id", shape: { type: "null" } },
          { key: "award_id", shape: { type: "null" } },
          { key: "revision", shape: { type: "constant", json: "0" } },
          { key: "text", shape: { type: "text", value: titleValue } },
          { key: "requested_output", shape: { type: "any" }, required: true },
          { key: "dispatch", shape: { type: "any" }, required: true },
        ],
      },
      otherwise: {
        type: "object",
        properties: [
          { key: "offer_id", shape: { type: "text", value: eventIdValue } },
          { key: "requested_output", shape: { type: "never" } },
          { key: "contribution", shape: { type: "never" } },
        ],
      },
    },
    {
      description: "The details of a claim are a dispatch and nothing else.",
      when: {
        type: "object",
        properties: [
          { key: "type", shape: { type: "constant", json: '"claim_details"' }, required: true },
        ],
      },
      demands: {
        type: "object",
        properties: [
          { key: "award_id", shape: { type: "null" } },
          { key: "text", shape: { type: "constant", json: '""' } },
          {
            key: "attachments",
            shape: { type: "array", items: { type: "any" }, minItems: 0, maxItems: 0 },
          },
          { key: "dispatch", shape: { type: "any" }, required: true },
        ],
      },
    },
    {
      description: "Only a task and the details of a claim have a dispatch.",
      when: {
        type: "object",
        properties: [{ key: "type", shape: { type: "text", value: typeValue }, required: true }],
      },
      otherwise: { type: "object", properties: [{ key: "dispatch", shape: { type: "never" } }] },
    },
    {
      description: "This type of body comes after the award, and names it.",
      when: {
        type: "object",
        properties: [{ key: "type", shape: { type: "text", value: type2Value }, required: true }],
      },
      demands: {
        type: "object",
        properties: [{ key: "award_id", shape: { type: "text", value: eventIdValue } }],
      },
    },
    {
      description: "A body supersedes another exactly when it is a revision.",
      when: {
        type: "object",
        properties: [{ key: "revision", shape: { type: "constant", json: "0" }, required: true }],
      },
      demands: { type: "object", properties: [{ key: "supersedes", shape: { type: "null" } }] },
      otherwise: {
        type: "object",
        properties: [{ key: "supersedes", shape: { type: "text", value: hex32Value } }],
      },
    },
  ],
};

const mobee0LegacyOfferForm: table.Form = {
  key: "offer",
  name: "offer",
  profile: "mobee-0-legacy",
  namespace: "mobee",
  version: "0",
  kind: 3401,
  author: "buyer",
  layout: offerLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [afterDeadlineCheck],
  sharesKind: false,
};

const offerBareTagRule: table.TagRule = {
  form: '["e", <offer_id>]',
  selector: { form: '["e"]', name: "e", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "e" }, { value: eventIdValue, field: "offerId" }],
  fills: "elements",
  fields: ["offerId"],
};

const mobee0LegacyClaimLayout: table.Layout = {
  class: claimClass,
  parts: [
    { type: "tag", write: "always", tag: statusProcessingTagRule },
    { type: "tag", write: "always", tag: offerBareTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "given", tag: creqTagRule },
    { type: "tag", write: "given", tag: mobeeAgentTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const mobee0LegacyClaimForm: table.Form = {
  key: "claim",
  name: "claim",
  profile: "mobee-0-legacy",
  namespace: "mobee",
  version: "0",
  kind: 3402,
  author: "seller",
  layout: mobee0LegacyClaimLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck, requestCreqCheck],
  sharesKind: false,
};

const awardOrAcceptClass: table.Class = {
  type: "award-or-accept",
  fields: [
    { name: "offerId", type: "string", required: true },
    { name: "claimId", type: "string", required: true },
    { name: "buyer", type: "string", required: true },
    { name: "seller", type: "string", required: true },
  ],
};

const awardOrAcceptLayout: table.Layout = {
  class: awardOrAcceptClass,
  parts: [
    { type: "tag", write: "always", tag: statusAcceptedTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: claimTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const mobee0LegacyAwardOrAcceptForm: table.Form = {
  key: "award-or-accept",
  name: "award-or-accept",
  profile: "mobee-0-legacy",
  namespace: "mobee",
  version: "0",
  kind: 3405,
  author: "buyer",
  layout: awardOrAcceptLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: false,
};

const mobee0LegacyResultForm: table.Form = {
  key: "result",
  name: "result",
  profile: "mobee-0-legacy",
  namespace: "mobee",
  version: "0",
  kind: 3403,
  author: "seller",
  layout: resultLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [
    signatureContributionSigCheck,
    onlyContributionAcceptsCheck,
    sumExecutionTotalTokensCheck,
  ],
  sharesKind: false,
};

const mobee0LegacyFeedbackLayout: table.Layout = {
  class: feedbackClass,
  parts: [
    { type: "tag", write: "always", tag: statusFeedbackTagRule },
    { type: "tag", write: "always", tag: offerBareTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "never", tag: feedbackCodeTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
  content: { value: anyTextValue, field: "content" },
};

const mobee0LegacyFeedbackForm: table.Form = {
  key: "feedback",
  name: "feedback",
  profile: "mobee-0-legacy",
  namespace: "mobee",
  version: "0",
  kind: 3404,
  author: "seller",
  layout: mobee0LegacyFeedbackLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [authorSellerCheck],
  sharesKind: false,
};

const mobee0LegacyReceiptForm: table.Form = {
  key: "receipt",
  name: "receipt",
  profile: "mobee-0-legacy",
  namespace: "mobee",
  version: "0",
  kind: 3400,
  author: "buyer",
  layout: receiptLayout,
  identity: [mobee0NamespaceTagRule, mobee0VersionTagRule],
  marks: [],
  without: [],
  checks: [
    authorBuyerCheck,
    presentDeliveryHashCheck,
    signatureSellerSigCheck,
    signatureBuyerSigCheck,
  ],
  sharesKind: false,
};

const mobee0LegacyHeartbeatForm: table.Form = {
  key: "heartbeat",
  name: "heartbeat",
  profile: "mobee-0-legacy",
  namespace: "mobee",
  version: "0",
  kind: 30340,
  author: "seller",
  layout: heartbeatLayout,
  identity: [mobee0NamespaceTagRule, mobee0OptionalVersionTagRule, mobee0VersionsTagRule],
  marks: [],
  without: [],
  checks: [],
  sharesKind: false,
};

const mobeeDvmOfferLayout: table.Layout = {
  class: offerClass,
  parts: [
    { type: "tag", write: "always", tag: taskTagRule },
    { type: "tag", write: "always", tag: outputTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: deadlineTagRule },
    { type: "tag", write: "given", tag: mintTagRule },
    { type: "tag", write: "given", tag: sellerTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
    { type: "group", write: "given", group: gitTargetGroup },
    { type: "group", write: "given", group: contributionGroup },
  ],
  rules: [],
};

const mobeeDvmOfferForm: table.Form = {
  key: "offer",
  name: "offer",
  profile: "mobee-dvm",
  namespace: "mobee",
  version: "1",
  kind: 5109,
  author: "buyer",
  layout: mobeeDvmOfferLayout,
  identity: [mobee0NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [afterDeadlineCheck],
  sharesKind: true,
};

const mobeeDvmClaimLayout: table.Layout = {
  class: claimClass,
  parts: [
    { type: "tag", write: "always", tag: statusProcessingTagRule },
    { type: "tag", write: "always", tag: offerBareTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const mobeeDvmClaimForm: table.Form = {
  key: "claim",
  name: "claim",
  profile: "mobee-dvm",
  namespace: "mobee",
  version: "1",
  kind: 7000,
  author: "seller",
  layout: mobeeDvmClaimLayout,
  identity: [mobee0NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [
    {
      form: '["status", "processing"]',
      name: "status",
      constants: [[1, "processing"]],
      minItems: 2,
      without: [],
    },
  ],
  without: [],
  checks: [authorSellerCheck],
  sharesKind: true,
};

const mobeeDvmResultForm: table.Form = {
  key: "result",
  name: "result",
  profile: "mobee-dvm",
  namespace: "mobee",
  version: "1",
  kind: 6109,
  author: "seller",
  layout: resultLayout,
  identity: [mobee0NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [
    signatureContributionSigCheck,
    onlyContributionAcceptsCheck,
    sumExecutionTotalTokensCheck,
  ],
  sharesKind: true,
};

const mobeeDvmAcceptForm: table.Form = {
  key: "accept",
  name: "accept",
  profile: "mobee-dvm",
  namespace: "mobee",
  version: "1",
  kind: 7000,
  author: "buyer",
  layout: acceptLayout,
  identity: [mobee0NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [
    {
      form: '["status", "accepted"]',
      name: "status",
      constants: [[1, "accepted"]],
      minItems: 2,
      without: [],
    },
  ],
  without: [],
  checks: [authorBuyerCheck],
  sharesKind: true,
};

const statusErrorTagRule: table.TagRule = {
  form: '["status", "error"]',
  selector: { form: '["status"]', name: "status", constants: [], minItems: 1, without: [] },
  minCount: 1,
  maxCount: 1,
  minItems: 2,
  maxItems: Infinity,
  elements: [{ filler: "status" }, { filler: "error" }],
  fills: "elements",
  fields: [],
};

const mobeeDvmFeedbackLayout: table.Layout = {
  class: feedbackClass,
  parts: [
    { type: "tag", write: "always", tag: statusErrorTagRule },
    { type: "tag", write: "always", tag: offerBareTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
  content: { value: anyTextValue, field: "content" },
};

const mobeeDvmFeedbackForm: table.Form = {
  key: "feedback",
  name: "feedback",
  profile: "mobee-dvm",
  namespace: "mobee",
  version: "1",
  kind: 7000,
  author: "seller",
  layout: mobeeDvmFeedbackLayout,
  identity: [mobee0NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [
    {
      form: '["status", "error"]',
      name: "status",
      constants: [[1, "error"]],
      minItems: 2,
      without: [],
    },
  ],
  without: [],
  checks: [authorSellerCheck],
  sharesKind: true,
};

const mobeeDvmReceiptLayout: table.Layout = {
  class: receiptClass,
  parts: [
    { type: "tag", write: "always", tag: jobHashTagRule },
    { type: "tag", write: "always", tag: amountTagRule },
    { type: "tag", write: "always", tag: offerRootTagRule },
    { type: "tag", write: "always", tag: resultTagRule },
    { type: "tag", write: "always", tag: partiesTagRule },
    { type: "tag", write: "always", tag: mintTagRule },
    { type: "tag", write: "always", tag: sigSellerTagRule },
    { type: "tag", write: "always", tag: sigBuyerTagRule },
    { type: "group", write: "given", group: paidCommitGroup, expected: true },
    { type: "group", write: "never", group: executionGroup },
    { type: "identity", write: "always", of: "namespace" },
    { type: "identity", write: "always", of: "version" },
  ],
  rules: [],
};

const signatureSellerSig2Check: table.Check = {
  type: "signature",
  rule: "receipt.cosignature",
  problem: "The seller's co-signature does not fit the receipt's own tags",
  field: "sellerSig",
  others: ["seller"],
  when: [{ field: "deliveryHash", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  preimage: "receipt",
  terms: {
    jobHash: "jobHash",
    offerId: "offerId",
    amount: "amount",
    mint: "mint",
    buyer: "buyer",
    seller: "seller",
    deliveryHash: "deliveryHash",
    deliveryKind: "deliveryKind",
  },
  writers: false,
};

const signatureBuyerSig2Check: table.Check = {
  type: "signature",
  rule: "receipt.cosignature",
  problem: "The buyer's co-signature does not fit the receipt's own tags",
  field: "buyerSig",
  others: ["buyer"],
  when: [{ field: "deliveryHash", values: [] }],
  unless: [],
  choices: [],
  number: 0,
  preimage: "receipt",
  terms: {
    jobHash: "jobHash",
    offerId: "offerId",
    amount: "amount",
    mint: "mint",
    buyer: "buyer",
    seller: "seller",
    deliveryHash: "deliveryHash",
    deliveryKind: "deliveryKind",
  },
  writers: false,
};

const mobeeDvmReceiptForm: table.Form = {
  key: "receipt",
  name: "receipt",
  profile: "mobee-dvm",
  namespace: "mobee",
  version: "1",
  kind: 3400,
  author: "buyer",
  layout: mobeeDvmReceiptLayout,
  identity: [mobee0NamespaceTagRule, maxplayer1VersionTagRule],
  marks: [],
  without: [],
  checks: [
    authorBuyerCheck,
    presentDeliveryHashCheck,
    signatureSellerSig2Check,
    signatureBuyerSig2Check,
  ],
  sharesKind: false,
};

export const DEFAULT_PROFILE: ProfileName = "mobee-0";

export const IDENTITY_TAGS = { namespace: "t", version: "v", versions: "protocol_versions" };

export const JOB_TAG = "e";

export const SEVERITIES: Record<RuleId, Severity> = {
  "event.json": "error",
  "event.shape": "error",
  "event.id": "error",
  "event.signature": "error",
  "event.too-large": "error",
  "profile.missing": "error",
  "profile.unsupported": "error",
  "kind.unchecked": "note",
  "tag.missing": "error",
  "tag.repeated": "error",
  "tag.value": "error",
  "tag.conflict": "error",
  "tag.author": "error",
  "canonical.form": "error",
  "offer.deadline": "warning",
  "execution.total": "warning",
  "creq.format": "error",
  "creq.offer": "error",
  "creq.terms": "error",
  "creq.transport": "warning",
  "payment.shape": "error",
  "receipt.cosignature": "error",
  "receipt.unverifiable": "warning",
  "contribution.signature": "error",
  "tag.unknown": "error",
  "tag.order": "error",
  "creq.exact": "error",
  "content.shape": "error",
  "content.binding": "error",
  "content.commitment": "error",
  "review.results": "error",
};

export const VALUE_CLASSES: Record<string, Record<string, FeedbackClass>> = {
  status: { error: "failure", refusal: "refusal", claim_released: "refusal", progress: "progress" },
  reasonCode: {
    below_rate: "refusal",
    unsupported_version: "refusal",
    mint_incompatible: "refusal",
    at_capacity: "refusal",
    capability_missing: "refusal",
    session_expired: "refusal",
    turn_too_large: "refusal",
    execution_failed: "failure",
    delivery_failed: "failure",
    no_sentinel: "failure",
  },
};

export const ENVELOPE = {
  id: eventIdValue,
  pubkey: pubkeyValue,
  sig: signatureValue,
  created_at: { type: "integer", minimum: 0n, maximum: 9007199254740991n },
  kind: { type: "integer", minimum: 0n, maximum: 65535n },
};

export const REQUEST_PREFIX = "creqA";

export const REQUEST = paymentRequestObjectShape;

export const PROFILES: Record<ProfileName, table.Profile> = {
  "mobee-0": {
    name: "mobee-0",
    namespace: "mobee",
    version: "0",
    writable: true,
    superseded: false,
    kinds: {
      offer: 3401,
      claim: 3402,
      award: 3405,
      result: 3403,
      accept: 3406,
      feedback: 3404,
      receipt: 3400,
      heartbeat: 30340,
    },
    borrowedKinds: {
      profile: 0,
      seal: 13,
      rumor: 14,
      "gift-wrap": 1059,
      "dm-relays": 10050,
      "relay-auth": 22242,
      "http-auth": 27235,
      repository: 30617,
      handler: 31990,
    },
    forms: [
      mobee0OfferForm,
      mobee0ClaimForm,
      mobee0AwardForm,
      mobee0ResultForm,
      mobee0AcceptForm,
      mobee0FeedbackForm,
      mobee0ReceiptForm,
      mobee0HeartbeatForm,
    ],
    filters: {
      tagged: { kinds: [3400, 3401, 3402, 3403, 3404, 3405, 3406, 30340], tag: "t" },
      untagged: { kinds: [31990] },
      "seller-offers": { kinds: [3401], tag: "t" },
      "seller-decisions": { kinds: [3405, 3406], tag: "t" },
      "seller-payments": { kinds: [1059], tag: "p", addressed: true },
      "buyer-updates": { kinds: [3402, 3403, 3404], tag: "t" },
    },
    preimages: {
      job: {
        encoding: "text",
        parts: [
          { term: "offerId", type: "text" },
          "|",
          { term: "task", type: "text" },
          "|",
          { term: "amount", type: "u64" },
        ],
      },
      receipt: {
        encoding: "array",
        parts: [
          "mobee/v1/receipt-preimage",
          { term: "jobHash", type: "text" },
          { term: "offerId", type: "text" },
          { term: "amount", type: "u64" },
          "sat",
          { term: "buyer", type: "text" },
          { term: "seller", type: "text" },
          { term: "deliveryHash", type: "text" },
          { term: "deliveryKind", type: "text", spelled: { git: "fork" } },
          "none",
          { term: "creqHash", type: "text", optional: true },
        ],
      },
      contribution: {
        encoding: "array",
        parts: [
          "mobee/v1/contribution-tuple",
          { term: "offerId", type: "text" },
          { term: "seller", type: "text" },
          { term: "owner", type: "text" },
          { term: "cloneUrl", type: "text" },
          { term: "baseOid", type: "text" },
          { term: "repo", type: "text" },
          { term: "branch", type: "text" },
          { term: "commit", type: "text" },
        ],
      },
    },
    files: {
      sentinel: {
        path: "MOBEE_EXECUTION_SENTINEL",
        marker: "maxplayer-execution-sentinel/v1",
        earlierMarkers: ["mobee-execution-sentinel/v1"],
        lines: [
          { parts: [{ term: "marker" }, " job-hash=", { term: "jobHash" }] },
          { parts: ["mode: ", { term: "mode" }] },
          { parts: ["files: ", { term: "files" }] },
          { parts: ["bytes: ", { term: "bytes" }] },
        ],
      },
    },
    payloads: { payment: paymentObjectShape },
  },
  "maxplayer-1": {
    name: "maxplayer-1",
    namespace: "maxplayer",
    version: "1",
    writable: true,
    superseded: false,
    kinds: {
      offer: 3401,
      claim: 3402,
      award: 3405,
      result: 3403,
      accept: 3406,
      reject: 3407,
      feedback: 3404,
      receipt: 3400,
      heartbeat: 30340,
      "follow-up": 3412,
      "review-request": 3409,
      review: 3408,
      lot: 3410,
      "lot-status": 3411,
      swarm: 30344,
      "swarm-job": 30341,
      membership: 30342,
      decision: 30343,
    },
    borrowedKinds: {
      profile: 0,
      seal: 13,
      rumor: 14,
      "gift-wrap": 1059,
      "dm-relays": 10050,
      "relay-auth": 22242,
      "http-auth": 27235,
      repository: 30617,
      handler: 31990,
    },
    forms: [
      maxplayer1TurnAcceptForm,
      maxplayer1TurnFeedbackForm,
      maxplayer1OfferForm,
      maxplayer1ClaimForm,
      maxplayer1AwardForm,
      maxplayer1ResultForm,
      maxplayer1AcceptForm,
      maxplayer1RejectForm,
      maxplayer1FeedbackForm,
      maxplayer1ReceiptForm,
      maxplayer1HeartbeatForm,
      maxplayer1FollowUpForm,
      maxplayer1ReviewRequestForm,
      maxplayer1ReviewForm,
      maxplayer1LotForm,
      maxplayer1LotStatusForm,
      maxplayer1SwarmForm,
      maxplayer1SwarmJobForm,
      maxplayer1MembershipForm,
      maxplayer1DecisionForm,
    ],
    filters: {
      tagged: { kinds: [3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 30340], tag: "t" },
      untagged: { kinds: [0] },
      "seller-offers": { kinds: [3401], tag: "t" },
      "seller-decisions": { kinds: [3405, 3406, 3407], tag: "t" },
      "seller-payments": { kinds: [1059], tag: "p", addressed: true },
      "buyer-updates": { kinds: [3402, 3403, 3404], tag: "t" },
      "seller-turns": { kinds: [3412], tag: "t" },
      reviews: { kinds: [3408, 3409], tag: "t" },
      credit: { kinds: [3410, 3411], tag: "t" },
      swarms: { kinds: [30341, 30342, 30343, 30344], tag: "t" },
    },
    preimages: {
      job: {
        encoding: "text",
        parts: [
          { term: "offerId", type: "text" },
          "|",
          { term: "task", type: "text" },
          "|",
          { term: "amount", type: "u64" },
        ],
      },
      receipt: {
        encoding: "array",
        parts: [
          "maxplayer/v1/receipt-preimage",
          { term: "jobHash", type: "text" },
          { term: "offerId", type: "text" },
          { term: "amount", type: "u64" },
          "sat",
          { term: "buyer", type: "text" },
          { term: "seller", type: "text" },
          { term: "deliveryHash", type: "text" },
          { term: "deliveryKind", type: "text", spelled: { git: "fork" } },
          "none",
          { term: "creqHash", type: "text", optional: true },
        ],
      },
      contribution: {
        encoding: "array",
        parts: [
          "maxplayer/v1/contribution-tuple",
          { term: "offerId", type: "text" },
          { term: "seller", type: "text" },
          { term: "owner", type: "text" },
          { term: "cloneUrl", type: "text" },
          { term: "baseOid", type: "text" },
          { term: "repo", type: "text" },
          { term: "branch", type: "text" },
          { term: "commit", type: "text" },
        ],
      },
    },
    files: {
      sentinel: {
        path: "MAXPLAYER_EXECUTION_SENTINEL",
        marker: "maxplayer-execution-sentinel/v1",
        earlierMarkers: [],
        lines: [
          { parts: [{ term: "marker" }, " job-hash=", { term: "jobHash" }] },
          { parts: ["mode: ", { term: "mode" }] },
          { parts: ["files: ", { term: "files" }] },
          { parts: ["bytes: ", { term: "bytes" }] },
        ],
      },
      attestation: {
        path: "MAXPLAYER_CHECKS_ATTESTATION",
        marker: "maxplayer-checks-attestation/v1",
        earlierMarkers: [],
        lines: [
          { parts: [{ term: "marker" }, " job-hash=", { term: "jobHash" }] },
          { parts: ["raw-tree: ", { term: "rawTree" }] },
          { parts: ["declaration: ", { term: "declaration" }] },
          { parts: ["env-kind: ", { term: "envKind" }] },
          { parts: ["env-ref: ", { term: "envRef" }] },
          { parts: ["net: ", { term: "net" }] },
          {
            parts: ["check[", { term: "index" }, "]: ", { term: "argv" }, " exit=0"],
            repeats: true,
          },
          { parts: ["verdict: pass"] },
        ],
      },
    },
    payloads: {
      payment: paymentObjectShape,
      "review-subject": reviewSubjectObjectShape,
      "review-report": reviewReportObjectShape,
      "lot-terms": lotTermsObjectShape,
      "lot-revision": lotRevisionObjectShape,
    },
  },
  "maxplayer-2": {
    name: "maxplayer-2",
    namespace: "maxplayer",
    version: "2",
    writable: true,
    superseded: false,
    kinds: {
      offer: 3401,
      claim: 3402,
      award: 3405,
      result: 3403,
      accept: 3406,
      reject: 3407,
      feedback: 3404,
      receipt: 3400,
      "follow-up": 3412,
      heartbeat: 30340,
      "review-request": 3409,
      review: 3408,
      lot: 3410,
      "lot-status": 3411,
      swarm: 30344,
      "swarm-job": 30341,
      membership: 30342,
      decision: 30343,
    },
    borrowedKinds: {
      profile: 0,
      seal: 13,
      rumor: 14,
      "gift-wrap": 1059,
      "dm-relays": 10050,
      "relay-auth": 22242,
      "http-auth": 27235,
      repository: 30617,
      handler: 31990,
    },
    forms: [
      maxplayer2PrivateOfferForm,
      maxplayer2PrivateClaimForm,
      maxplayer2PrivateAwardForm,
      maxplayer2PrivateResultForm,
      maxplayer2PrivateAcceptForm,
      maxplayer2PrivateRejectForm,
      maxplayer2PrivateFeedbackForm,
      maxplayer2PrivateReceiptForm,
      maxplayer2PrivateFollowUpForm,
      maxplayer2OfferForm,
      maxplayer2ClaimForm,
      maxplayer2AwardForm,
      maxplayer2ResultForm,
      maxplayer2AcceptForm,
      maxplayer2RejectForm,
      maxplayer2FeedbackForm,
      maxplayer2ReceiptForm,
      maxplayer1HeartbeatForm,
      maxplayer1FollowUpForm,
      maxplayer1ReviewRequestForm,
      maxplayer1ReviewForm,
      maxplayer1LotForm,
      maxplayer1LotStatusForm,
      maxplayer1SwarmForm,
      maxplayer1SwarmJobForm,
      maxplayer1MembershipForm,
      maxplayer1DecisionForm,
    ],
    filters: {
      tagged: { kinds: [3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 3412, 30340], tag: "t" },
      untagged: { kinds: [0] },
      "seller-offers": { kinds: [3401], tag: "t" },
      "seller-decisions": { kinds: [3405, 3406, 3407], tag: "t" },
      "seller-payments": { kinds: [1059], tag: "p", addressed: true },
      "buyer-updates": { kinds: [3402, 3403, 3404], tag: "t" },
      "seller-turns": { kinds: [3412], tag: "t" },
      reviews: { kinds: [3408, 3409], tag: "t" },
      credit: { kinds: [3410, 3411], tag: "t" },
      swarms: { kinds: [30341, 30342, 30343, 30344], tag: "t" },
    },
    preimages: {
      job: {
        encoding: "bytes",
        parts: ["maxplayer/job/v2", "\u0000", { term: "offerId", type: "hex" }],
      },
      receipt: {
        encoding: "array",
        parts: [
          "maxplayer/v2/receipt-preimage",
          { term: "jobHash", type: "text" },
          { term: "offerId", type: "text" },
          { term: "amount", type: "u64" },
          "sat",
          { term: "buyer", type: "text" },
          { term: "seller", type: "text" },
          { term: "deliveryHash", type: "text" },
          { term: "deliveryKind", type: "text", spelled: { git: "fork" } },
          "none",
          { term: "creqHash", type: "text", optional: true },
        ],
      },
      contribution: {
        encoding: "array",
        parts: [
          "maxplayer/v1/contribution-tuple",
          { term: "offerId", type: "text" },
          { term: "seller", type: "text" },
          { term: "owner", type: "text" },
          { term: "cloneUrl", type: "text" },
          { term: "baseOid", type: "text" },
          { term: "repo", type: "text" },
          { term: "branch", type: "text" },
          { term: "commit", type: "text" },
        ],
      },
      commitment: {
        encoding: "bytes",
        parts: [
          "maxplayer/content/v2",
          "\u0000",
          { term: "nonce", type: "hex" },
          { term: "size", type: "u64" },
          { term: "body", type: "bytes" },
        ],
      },
    },
    files: {
      sentinel: {
        path: "MAXPLAYER_EXECUTION_SENTINEL",
        marker: "maxplayer-execution-sentinel/v1",
        earlierMarkers: [],
        lines: [
          { parts: [{ term: "marker" }, " job-hash=", { term: "jobHash" }] },
          { parts: ["mode: ", { term: "mode" }] },
          { parts: ["files: ", { term: "files" }] },
          { parts: ["bytes: ", { term: "bytes" }] },
        ],
      },
      attestation: {
        path: "MAXPLAYER_CHECKS_ATTESTATION",
        marker: "maxplayer-checks-attestation/v1",
        earlierMarkers: [],
        lines: [
          { parts: [{ term: "marker" }, " job-hash=", { term: "jobHash" }] },
          { parts: ["raw-tree: ", { term: "rawTree" }] },
          { parts: ["declaration: ", { term: "declaration" }] },
          { parts: ["env-kind: ", { term: "envKind" }] },
          { parts: ["env-ref: ", { term: "envRef" }] },
          { parts: ["net: ", { term: "net" }] },
          {
            parts: ["check[", { term: "index" }, "]: ", { term: "argv" }, " exit=0"],
            repeats: true,
          },
          { parts: ["verdict: pass"] },
        ],
      },
    },
    payloads: {
      payment: paymentObjectShape,
      "content-envelope": contentEnvelopeObjectShape,
      "content-body": contentBodyObjectShape,
      "public-task": publicTaskObjectShape,
      "review-subject": reviewSubjectObjectShape,
      "review-report": reviewReportObjectShape,
      "lot-terms": lotTermsObjectShape,
      "lot-revision": lotRevisionObjectShape,
    },
  },
  "mobee-0-legacy": {
    name: "mobee-0-legacy",
    namespace: "mobee",
    version: "0",
    writable: false,
    superseded: true,
    kinds: {
      offer: 3401,
      claim: 3402,
      award: 3405,
      result: 3403,
      accept: 3405,
      feedback: 3404,
      receipt: 3400,
      heartbeat: 30340,
    },
    borrowedKinds: {
      profile: 0,
      seal: 13,
      rumor: 14,
      "gift-wrap": 1059,
      "dm-relays": 10050,
      "relay-auth": 22242,
      "http-auth": 27235,
      repository: 30617,
      handler: 31990,
    },
    forms: [
      mobee0LegacyOfferForm,
      mobee0LegacyClaimForm,
      mobee0LegacyAwardOrAcceptForm,
      mobee0LegacyResultForm,
      mobee0LegacyFeedbackForm,
      mobee0LegacyReceiptForm,
      mobee0LegacyHeartbeatForm,
    ],
    filters: {
      tagged: { kinds: [3400, 3401, 3402, 3403, 3404, 3405, 30340], tag: "t" },
      untagged: { kinds: [31990] },
      "seller-offers": { kinds: [3401], tag: "t" },
      "seller-decisions": { kinds: [3405], tag: "t" },
      "seller-payments": { kinds: [1059], tag: "p", addressed: true },
      "buyer-updates": { kinds: [3402, 3403, 3404], tag: "t" },
    },
    preimages: {
      job: {
        encoding: "text",
        parts: [
          { term: "offerId", type: "text" },
          "|",
          { term: "task", type: "text" },
          "|",
          { term: "amount", type: "u64" },
        ],
      },
      receipt: {
        encoding: "array",
        parts: [
          "mobee/v1/receipt-preimage",
          { term: "jobHash", type: "text" },
          { term: "offerId", type: "text" },
          { term: "amount", type: "u64" },
          "sat",
          { term: "buyer", type: "text" },
          { term: "seller", type: "text" },
          { term: "deliveryHash", type: "text" },
          { term: "deliveryKind", type: "text", spelled: { git: "fork" } },
          "none",
          { term: "creqHash", type: "text", optional: true },
        ],
      },
      contribution: {
        encoding: "array",
        parts: [
          "mobee/v1/contribution-tuple",
          { term: "offerId", type: "text" },
          { term: "seller", type: "text" },
          { term: "owner", type: "text" },
          { term: "cloneUrl", type: "text" },
          { term: "baseOid", type: "text" },
          { term: "repo", type: "text" },
          { term: "branch", type: "text" },
          { term: "commit", type: "text" },
        ],
      },
    },
    files: {},
    payloads: { payment: paymentObjectShape },
  },
  "mobee-dvm": {
    name: "mobee-dvm",
    namespace: "mobee",
    version: "1",
    writable: false,
    superseded: false,
    kinds: { offer: 5109, claim: 7000, result: 6109, accept: 7000, feedback: 7000, receipt: 3400 },
    borrowedKinds: {
      profile: 0,
      seal: 13,
      rumor: 14,
      "gift-wrap": 1059,
      "dm-relays": 10050,
      "relay-auth": 22242,
      "http-auth": 27235,
      repository: 30617,
      handler: 31990,
    },
    forms: [
      mobeeDvmOfferForm,
      mobeeDvmClaimForm,
      mobeeDvmResultForm,
      mobeeDvmAcceptForm,
      mobeeDvmFeedbackForm,
      mobeeDvmReceiptForm,
    ],
    filters: {
      tagged: { kinds: [3400, 5109, 6109, 7000], tag: "t" },
      untagged: { kinds: [31990] },
      "seller-offers": { kinds: [5109], tag: "t" },
      "seller-decisions": { kinds: [7000], tag: "t" },
      "seller-payments": { kinds: [1059], tag: "p", addressed: true },
      "buyer-updates": { kinds: [6109, 7000], tag: "t" },
    },
    preimages: {
      job: {
        encoding: "text",
        parts: [
          { term: "offerId", type: "text" },
          "|",
          { term: "task", type: "text" },
          "|",
          { term: "amount", type: "u64" },
        ],
      },
      receipt: {
        encoding: "array",
        parts: [
          "mobee/v1/receipt-preimage",
          { term: "jobHash", type: "text" },
          { term: "offerId", type: "text" },
          { term: "amount", type: "u64" },
          "sat",
          { term: "mint", type: "text" },
          { term: "buyer", type: "text" },
          { term: "seller", type: "text" },
          { term: "deliveryHash", type: "text" },
          { term: "deliveryKind", type: "text", spelled: { git: "fork" } },
          "none",
        ],
      },
      contribution: {
        encoding: "array",
        parts: [
          "mobee/v1/contribution-tuple",
          { term: "offerId", type: "text" },
          { term: "seller", type: "text" },
          { term: "owner", type: "text" },
          { term: "cloneUrl", type: "text" },
          { term: "baseOid", type: "text" },
          { term: "repo", type: "text" },
          { term: "branch", type: "text" },
          { term: "commit", type: "text" },
        ],
      },
    },
    files: {},
    payloads: { payment: paymentObjectShape },
  },
};
