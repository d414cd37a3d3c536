import { createUIMessageStream, type UIMessage, type UIMessageChunk } from 'ai'
import type { Answer } from './answer.js'
import { FOR_MODEL, isToolPart, type UIPart } from './chunk.js'

export type Reader = 'browser' | 'model'

/** Builds the message with the SDK's own code, as a browser does. Gives `undefined` if that refuses the chunks. */
export async function assemble({ chunks }: Answer, reader: Reader): Promise<UIMessage | undefined> {
  let message: UIMessage | undefined
  const stream = createUIMessageStream({
    execute({ writer }) {
      // The SDK keeps a data chunk as its part, and changes it.
      for (const chunk of chunks)
        writer.write({ ...chunk, ...(reader === 'model' && chunk[FOR_MODEL]) } as UIMessageChunk)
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
  return message
}
