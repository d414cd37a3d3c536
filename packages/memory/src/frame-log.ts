import type { Frame, StoredFrame } from '@journal/core/store'

/** The frames of one generation or one stage, with their id index. */
export class FrameLog {
  readonly frames: StoredFrame[] = []
  readonly ids = new Map<string, number>()
  length = 0

  holdsAnyId(frames: readonly Frame[]): boolean {
    return frames.some((frame) => frame.ids.some((id) => this.ids.has(id)))
  }

  add(frames: readonly Frame[]): void {
    for (const { count, text, ids } of frames) {
      const first = this.length + 1
      this.frames.push({ first, count, text })
      for (const id of ids) this.ids.set(id, first)
      this.length += count
    }
  }
}
