import { OrderedSet, Map as Table } from 'immutable'

export interface Front {
  readonly messageId: number
  /** Before this time a claim has nothing to do with it. */
  readonly restsUntil: number
}

/**
 * The ids in one inbox that a claim has to look at. A message that arrives right behind another of its conversation is
 * left out until that one ends, so a long conversation costs a claim no more than a short one. It never changes in place.
 */
export class Fronts {
  static readonly EMPTY = new Fronts(OrderedSet(), [], Table())

  readonly #arrived: OrderedSet<number>
  /** Sorted by id. These have come forward or been put to rest, in any order. */
  readonly #others: readonly Front[]
  readonly #followers: Table<number, number>

  private constructor(arrived: OrderedSet<number>, others: readonly Front[], followers: Table<number, number>) {
    this.#arrived = arrived
    this.#others = others
    this.#followers = followers
  }

  with(messageId: number, behind: number | undefined): Fronts {
    if (behind === undefined) return new Fronts(this.#arrived.add(messageId), this.#others, this.#followers)
    return new Fronts(this.#arrived, this.#others, this.#followers.set(behind, messageId))
  }

  /** `frontOf` gives `undefined` for a message that has ended. */
  without(messageId: number, frontOf: (messageId: number) => Front | undefined): Fronts {
    const follower = frontOf(this.#followers.get(messageId) ?? 0)
    const others = this.#othersWithout(messageId)
    const promoted = follower ? inserted(others, follower) : others
    return new Fronts(this.#arrived.delete(messageId), promoted, this.#followers.delete(messageId))
  }

  /** A message that is still behind another is left as it is. */
  resting(front: Front): Fronts {
    const others = this.#othersWithout(front.messageId)
    if (!this.#arrived.has(front.messageId) && others.length === this.#others.length) return this
    return new Fronts(this.#arrived.delete(front.messageId), inserted(others, front), this.#followers)
  }

  /** Oldest first, without those that rest. */
  *ids(now: number): Generator<number> {
    const others = this.#others
    let next = firstAwake(others, 0, now)
    for (const messageId of this.#arrived) {
      for (; (others[next]?.messageId ?? Infinity) < messageId; next = firstAwake(others, next + 1, now)) {
        yield others[next]!.messageId
      }
      yield messageId
    }
    for (; next < others.length; next = firstAwake(others, next + 1, now)) yield others[next]!.messageId
  }

  #othersWithout(id: number): readonly Front[] {
    const index = this.#arrived.has(id) ? -1 : this.#others.findIndex(({ messageId }) => messageId === id)
    return index < 0 ? this.#others : this.#others.toSpliced(index, 1)
  }
}

function inserted(fronts: readonly Front[], front: Front): Front[] {
  return fronts.toSpliced(fronts.findLastIndex(({ messageId }) => messageId < front.messageId) + 1, 0, front)
}

function firstAwake(fronts: readonly Front[], index: number, now: number): number {
  while (index < fronts.length && fronts[index]!.restsUntil > now) index++
  return index
}
