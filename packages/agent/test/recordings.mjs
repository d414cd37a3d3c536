// Maps recorded provider streams, and a coding agent's transcript, to agent events.

const messageId = 'answer'
const text = (type, piece) => (piece ? [{ type, messageId, text: piece }] : [])

function chatCompletions(chunks) {
  const callIds = []
  const events = chunks.flatMap(({ choices: [choice] }) => [
    ...text('REASONING_DELTA', choice?.delta.reasoning ?? choice?.delta.reasoning_content),
    ...text('TEXT_DELTA', choice?.delta.content),
    ...(choice?.delta.tool_calls ?? []).flatMap(({ index, id, function: { name, arguments: piece } }) => [
      ...(id ? [{ type: 'TOOL_CALL_START', messageId, callId: (callIds[index] = id), name }] : []),
      { type: 'TOOL_CALL_ARGS_DELTA', callId: callIds[index], text: piece },
    ]),
  ])
  return [...events, ...callIds.map((callId) => ({ type: 'TOOL_CALL_END', callId }))]
}

function anthropic(chunks) {
  let callId
  return chunks.flatMap(({ type, content_block: block, delta }) => {
    if (block) callId = block.type === 'server_tool_use' ? block.id : undefined
    if (block && callId) return { type: 'TOOL_CALL_START', messageId, callId, name: block.name }
    if (block?.tool_use_id) return { type: 'TOOL_CALL_RESULT', callId: block.tool_use_id, result: block.content }
    if (type === 'content_block_stop' && callId) return { type: 'TOOL_CALL_END', callId }
    if (delta?.type === 'input_json_delta') return { type: 'TOOL_CALL_ARGS_DELTA', callId, text: delta.partial_json }
    if (delta?.type === 'compaction_delta') return { type: 'CONTENT_ADDED', messageId, serverOnly: { content: delta } }
    return text('TEXT_DELTA', delta?.text)
  })
}

function responses(chunks) {
  return chunks.flatMap(({ type, delta, item }) => {
    if (type === 'response.output_text.delta') return text('TEXT_DELTA', delta)
    if (type !== 'response.output_item.done' || item.type === 'message') return []
    if (item.type === 'reasoning') return { type: 'REASONING_DELTA', messageId, text: '', serverOnly: { id: item.id } }
    if (item.type === 'compaction') return { type: 'CONTENT_ADDED', messageId, serverOnly: { content: item } }
    return [
      {
        type: 'TOOL_CALL_END',
        messageId,
        callId: item.id,
        name: item.type,
        argsJson: JSON.stringify({ code: item.code }),
      },
      { type: 'TOOL_CALL_RESULT', callId: item.id, result: item.outputs },
    ]
  })
}

/** Gemini streams arguments as pieces of strings, each with a JSON path. */
function gemini(chunks) {
  const parts = chunks.flatMap(({ candidates }) => candidates[0].content.parts)
  const root = {}
  for (const { jsonPath, stringValue } of parts.flatMap((part) => part.functionCall?.partialArgs ?? [])) {
    const keys = jsonPath.match(/[^.[\]]+/g)
    const parent = keys
      .slice(0, -1)
      .reduce((at, key, index) => (at[key] ??= /^\d+$/.test(keys[index + 1]) ? [] : {}), root)
    parent[keys.at(-1)] = (parent[keys.at(-1)] ?? '') + stringValue
  }
  const [{ functionCall, thoughtSignature }] = parts
  return [
    { type: 'TOOL_CALL_START', messageId, callId: 'call', name: functionCall.name, serverOnly: { thoughtSignature } },
    { type: 'TOOL_CALL_ARGS', callId: 'call', argsJson: JSON.stringify(root.$) },
  ]
}

export function eventsOfStream(chunks) {
  const [{ choices, candidates, type }] = chunks
  const map = choices ? chatCompletions : candidates ? gemini : type === 'message_start' ? anthropic : responses
  return [{ type: 'TEXT_MESSAGE_START', messageId }, ...map(chunks), { type: 'TEXT_MESSAGE_END', messageId }]
}

/** `deltaLength` cuts an assistant's text and arguments as a stream would have. */
export function eventsOfSession(entries, deltaLength) {
  const pieces = (whole) => whole.match(new RegExp(`[^]{1,${deltaLength}}`, 'g')) ?? []
  const eventsOfPart = (id, part) => {
    if (part.type === 'text')
      return pieces(part.text).map((piece) => ({ type: 'TEXT_DELTA', messageId: id, text: piece }))
    if (part.type === 'thinking') {
      return {
        type: 'REASONING_DELTA',
        messageId: id,
        text: part.thinking,
        serverOnly: { signature: part.thinkingSignature },
      }
    }
    return [
      { type: 'TOOL_CALL_START', messageId: id, callId: part.id, name: part.name },
      ...pieces(JSON.stringify(part.arguments)).map((piece) => ({
        type: 'TOOL_CALL_ARGS_DELTA',
        callId: part.id,
        text: piece,
      })),
      { type: 'TOOL_CALL_END', callId: part.id },
    ]
  }
  return entries.flatMap(({ message }, index) => {
    const id = `m${index}`
    if (!message) return []
    const { role, content, toolCallId, isError } = message
    if (role === 'toolResult') return { type: 'TOOL_CALL_RESULT', callId: toolCallId, result: content, isError }
    if (role === 'user') return content.map((part) => ({ type: 'CONTENT_ADDED', messageId: id, role, content: part }))
    return [
      { type: 'TEXT_MESSAGE_START', messageId: id, role },
      ...content.flatMap((part) => eventsOfPart(id, part)),
      { type: 'TEXT_MESSAGE_END', messageId: id },
    ]
  })
}
