// Requests and replies as the scripts take and give them.
import {
  type AppendRequest,
  type Condition,
  type Frame,
  type Head,
  type Page,
  type ReadRequest,
  type StoredFrame,
  selectFrames,
  type ThreadState,
} from '@journal/core/store'

export type ThreadReply = readonly [head: string, header: string, ...pairs: (string | number)[]]

export function encodeCondition({ generation, sequence, revision }: Condition): string {
  return `${generation} ${sequence ?? '*'} ${revision ?? '*'}`
}

/** One argument however many ids there are, since some servers cap a command's arguments. */
export function encodeIds(ids: readonly string[]): string {
  return ids.length === 0 ? '' : `\t#${ids.join('\t#')}`
}

export function encodeOutline(frames: readonly Frame[]): string {
  return frames.map(({ count, ids }) => count + encodeIds(ids)).join('\t')
}

export function encodeFrame({ count, text }: Frame): string {
  return `${count}\r${text}`
}

export function pushAppend(args: string[], { condition, time, header, frames }: AppendRequest): void {
  args.push(`${encodeCondition(condition)} ${time} ${header === undefined ? 0 : 1} ${encodeOutline(frames)}`)
  if (header !== undefined) args.push(header)
  for (const frame of frames) args.push(encodeFrame(frame))
}

function decodeState([head, header]: ThreadReply): ThreadState {
  const [, generation, revision, live, , , sequence, , updatedAt] = head.split(' ').map(Number)
  return {
    generation: generation!,
    sequence: sequence!,
    revision: revision!,
    header,
    live: live === 1,
    updatedAt: updatedAt!,
  }
}

export function decodeHead(reply: ThreadReply): Head {
  const found: [string, number][] = []
  for (let at = 2; at < reply.length; at += 2) found.push([(reply[at] as string).slice(1), Number(reply[at + 1])])
  return { state: decodeState(reply), found }
}

export function decodePage(reply: ThreadReply, request: ReadRequest): Page {
  const frames: StoredFrame[] = []
  for (let at = 2; at < reply.length; at += 2) {
    const parts = (reply[at + 1] as string).split('\r')
    for (let part = 0, first = reply[at] as number; part < parts.length; part += 2) {
      const count = Number(parts[part])
      const text = parts[part + 1]
      // Past a damaged count, no position in the block can be trusted.
      if (!Number.isSafeInteger(count) || count < 1) break
      if (text) frames.push({ first, count, text })
      first += count
    }
  }
  return { state: decodeState(reply), frames: selectFrames(frames, request) }
}
