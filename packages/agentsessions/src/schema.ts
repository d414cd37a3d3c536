import { create, createFileRegistry, type DescMessage } from '@bufbuild/protobuf'
import {
  FileDescriptorProtoSchema,
  file_google_protobuf_struct,
  file_google_protobuf_timestamp,
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
} from '@bufbuild/protobuf/wkt'

/** A `'choice'` belongs to its message's one oneof. */
type Field = [number: number, type: string, rule?: 'choice' | 'list' | 'optional']

const PACKAGE = 'agentsessions.v1'

const MESSAGES: Record<string, Record<string, Field>> = {
  Event: {
    execution_id: [2, 'string'],
    ts: [3, 'Timestamp'],
    schema_version: [4, 'int32'],
    kind: [7, 'EventKind'],
    message: [8, 'Message', 'choice'],
    model: [9, 'ModelCall', 'choice'],
    tool: [10, 'ToolCall', 'choice'],
    result: [11, 'ToolResult', 'choice'],
    approval: [12, 'ApprovalRequest', 'choice'],
    approval_result: [13, 'ApprovalResult', 'choice'],
    usage: [14, 'Usage', 'choice'],
    lifecycle: [15, 'Lifecycle', 'choice'],
    end: [16, 'HarnessEnd', 'choice'],
    error: [17, 'Error', 'choice'],
    actor: [18, 'IdentityRef'],
    execution_start: [19, 'ExecutionStart', 'choice'],
    parked: [20, 'ApprovalRef', 'choice'],
  },
  Message: { role: [1, 'string'], parts: [2, 'Part', 'list'] },
  Part: {
    text: [1, 'TextPart', 'choice'],
    file: [2, 'FilePart', 'choice'],
    data: [3, 'DataPart', 'choice'],
    reasoning: [4, 'ReasoningPart', 'choice'],
    tool_call: [5, 'ToolCall', 'choice'],
    tool_result: [6, 'ToolResult', 'choice'],
  },
  TextPart: { text: [1, 'string'] },
  FilePart: {
    mime: [1, 'string'],
    bytes: [2, 'bytes', 'choice'],
    uri: [3, 'string', 'choice'],
    name: [4, 'string'],
    digest: [5, 'string'],
  },
  DataPart: { data: [1, 'Struct'] },
  ReasoningPart: {
    provider: [1, 'string'],
    model_id: [2, 'string'],
    opaque_bytes: [3, 'bytes', 'choice'],
    opaque_uri: [4, 'string', 'choice'],
    summary: [5, 'Part', 'list'],
    item_id: [6, 'string'],
    ordinal: [7, 'int32'],
    validity_scope: [8, 'string'],
    opaque_digest: [9, 'string'],
  },
  IdentityRef: { principal: [1, 'string'], issuer: [2, 'string'], subject: [3, 'string'] },
  ModelCall: {
    model: [1, 'string'],
    params: [2, 'ModelCall.ParamsEntry', 'list'],
    input_hash: [3, 'string'],
    id: [4, 'string'],
    messages: [5, 'Message', 'list'],
    tools: [6, 'ToolDefinition', 'list'],
    tool_choice: [7, 'ToolChoice'],
  },
  ToolDefinition: { name: [1, 'string'], description: [2, 'string'], input_schema: [3, 'Struct'] },
  ToolChoice: { mode: [1, 'Mode'], name: [2, 'string'] },
  Usage: {
    model: [1, 'string'],
    input_tokens: [2, 'int64'],
    output_tokens: [3, 'int64'],
    reasoning_tokens: [4, 'int64'],
  },
  ToolCall: {
    id: [1, 'string'],
    tool: [2, 'string'],
    args: [3, 'Struct'],
    mediation: [4, 'Mediation'],
    idempotency_key: [5, 'string'],
  },
  ToolResult: {
    id: [1, 'string'],
    output: [2, 'Struct'],
    output_uri: [3, 'string'],
    is_error: [4, 'bool'],
    error: [5, 'string'],
    output_digest: [6, 'string'],
    content: [7, 'Part', 'list'],
    code: [8, 'Code'],
    approval_request_seq: [9, 'int64'],
    approval_decision_seq: [10, 'int64'],
  },
  ApprovalRequest: { tool_call_id: [1, 'string'], reason: [2, 'string'] },
  ApprovalResult: {
    tool_call_id: [1, 'string'],
    approved: [2, 'bool'],
    reason: [3, 'string'],
    request_seq: [4, 'int64'],
  },
  ApprovalRef: { execution_id: [1, 'string'], tool_call_id: [2, 'string'], request_seq: [3, 'int64'] },
  Error: { code: [1, 'int32'], description: [2, 'string'] },
  HarnessEnd: { state: [1, 'string'], error: [2, 'Error'] },
  Lifecycle: {
    kind: [1, 'LifecycleKind'],
    detail: [2, 'string'],
    snapshot_local: [3, 'string'],
    snapshot_external_uri: [4, 'string'],
    snapshot_memory: [5, 'bool'],
    snapshot_sealed: [6, 'bool'],
    compute_instance: [7, 'string'],
  },
  ExecutionStart: {
    config: [1, 'bytes'],
    resume_from_seq: [2, 'int64'],
    input_count: [3, 'int64', 'optional'],
    harness: [4, 'string'],
    harness_version: [5, 'string'],
    compute_instance: [6, 'string'],
  },
  'ModelCall.ParamsEntry': { key: [1, 'string'], value: [2, 'string'] },
}

/** Values count from 0. */
const ENUMS: Record<string, string[]> = {
  EventKind: [
    'EVENT_KIND_UNSPECIFIED',
    'EVENT_INPUT',
    'EVENT_MODEL_CALL',
    'EVENT_OUTPUT',
    'EVENT_TOOL_CALL',
    'EVENT_TOOL_RESULT',
    'EVENT_APPROVAL_REQUEST',
    'EVENT_APPROVAL_RESULT',
    'EVENT_USAGE',
    'EVENT_LIFECYCLE',
    'EVENT_END',
    'EVENT_ERROR',
    'EVENT_EXECUTION_START',
    'EVENT_PARKED',
  ],
  LifecycleKind: [
    'LIFECYCLE_UNSPECIFIED',
    'LIFECYCLE_SUSPEND',
    'LIFECYCLE_RESUME',
    'LIFECYCLE_FORK',
    'LIFECYCLE_BASELINE',
    'LIFECYCLE_CANCEL',
    'LIFECYCLE_DELETE',
  ],
  Mediation: [
    'MEDIATION_UNSPECIFIED',
    'MEDIATION_IN_HARNESS_REPORTED',
    'MEDIATION_CONTROLLER_MEDIATED',
    'MEDIATION_REQUIRES_APPROVAL',
  ],
  Mode: ['MODE_UNSPECIFIED', 'MODE_AUTO', 'MODE_NONE', 'MODE_REQUIRED'],
  Code: ['CODE_UNSPECIFIED', 'APPROVAL_DENIED', 'EXECUTOR_ERROR'],
}

const SCALARS: Record<string, Type> = {
  bool: Type.BOOL,
  bytes: Type.BYTES,
  int32: Type.INT32,
  int64: Type.INT64,
  string: Type.STRING,
}

function typeOf(name: string) {
  if (name in SCALARS) return { type: SCALARS[name]! }
  if (name in ENUMS) return { type: Type.ENUM, typeName: `.${PACKAGE}.${name}` }
  return { type: Type.MESSAGE, typeName: `.${name in MESSAGES ? PACKAGE : 'google.protobuf'}.${name}` }
}

function describeMessage(path: string): object {
  const fields = Object.entries(MESSAGES[path]!)
  // Protobuf models an optional field as a oneof of its own. No message here has more than one oneof of either sort.
  const isInOneof = ([, , rule]: Field) => rule === 'choice' || rule === 'optional'
  return {
    name: path.split('.').at(-1),
    field: fields.map(([name, field]) => ({
      name,
      jsonName: name,
      number: field[0],
      ...typeOf(field[1]),
      label: field[2] === 'list' ? Label.REPEATED : Label.OPTIONAL,
      ...(isInOneof(field) && { oneofIndex: 0, proto3Optional: field[2] === 'optional' }),
    })),
    oneofDecl: fields.some(([, field]) => isInOneof(field)) ? [{ name: 'body' }] : [],
    nestedType: Object.keys(MESSAGES)
      .filter((other) => other.startsWith(`${path}.`))
      .map(describeMessage),
    options: { mapEntry: path.endsWith('Entry') },
  }
}

const imports = [file_google_protobuf_struct, file_google_protobuf_timestamp]

const file = create(FileDescriptorProtoSchema, {
  name: 'agentsessions/v1/common.proto',
  package: PACKAGE,
  syntax: 'proto3',
  dependency: imports.map(({ proto }) => proto.name),
  messageType: Object.keys(MESSAGES)
    .filter((path) => !path.includes('.'))
    .map(describeMessage),
  enumType: Object.entries(ENUMS).map(([name, values]) => ({
    name,
    value: values.map((value, number) => ({ name: value, number })),
  })),
})

/** The `Event` of contract 0.2.0-draft. */
export const eventSchema: DescMessage = createFileRegistry(file, (name) =>
  imports.find(({ proto }) => proto.name === name),
).getMessage(`${PACKAGE}.Event`)!
