import { extended } from '@journal/core/layer'
import { createUIMessageStream, type UIMessage, type UIMessageChunk } from 'ai'
import type { Answer } from './answer.js'
import { assemblePlain } from './assemble-plain.js'
import { asJson, type Chunk, FOR_DISPLAY, FOR_MODEL, isToolPart, type Reader, type UIPart } from './chunk.js'

/** Builds the message as a browser does. Gives `undefined` if the SDK refuses the chunks. */
export function assemble(answer: Answer, reader: Reader): UIMessage | Promise<UIMessage | undefined> {
  const forModel = (chunk: Chunk) => (chunk[FOR_MODEL] ? extended(chunk, chunk[FOR_MODEL]) : chunk)
  const chunks = reader === 'model' ? answer.chunks.filter((chunk) => !chunk[FOR_DISPLAY]).map(forModel) : answer.chunks
  return assemblePlain(chunks) ?? assembleWithSdk(chunks)
}

export async function assembleWithSdk(chunks: readonly Chunk[]): Promise<UIMessage | undefined> {
  let message: UIMessage | undefined
  const stream = createUIMessageStream({
    execute({ writer }) {
      // The SDK keeps a data chunk as its part, and changes it.
      for (const chunk of chunks) writer.write({ ...chunk } as UIMessageChunk)
    },
    onFinish: ({ responseMessage }) => void (message = responseMessage),
  })
  try {
    await stream.pipeTo(new WritableStream())
  } catch {
    return undefined
  }
  // Version 6 has no chunk for these, and passes over them.
  for (const { type, approvalId, approved, reason } of chunks) {
    if (type !== 'tool-approval-response') continue
    const part = (message!.parts as UIPart[]).find((each) => isToolPart(each) && each.approval?.id === approvalId)
    if (!part) continue
    part.approval = { ...part.approval, approved, ...(reason !== undefined && { reason }) }
    if (part.state === 'approval-requested') part.state = 'approval-responded'
  }
  return asJson(message)
}
