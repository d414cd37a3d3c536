import { OrderedSet, Map as Table } from 'immutable'

/**
 * The ids in one inbox that a claim has to look at. A message that arrives right behind another of its conversation is
 * left out until that one ends, so a long conversation costs a claim no more than a short one. It never changes in place.
 */
export class Fronts {
  static readonly EMPTY = new Fronts(OrderedSet(), [], Table())

  readonly #arrived: OrderedSet<number>
  /** Sorted. These come forward in any order. */
  readonly #promoted: readonly number[]
  readonly #followers: Table<number, number>

  private constructor(arrived: OrderedSet<number>, promoted: readonly number[], followers: Table<number, number>) {
    this.#arrived = arrived
    this.#promoted = promoted
    this.#followers = followers
  }

  with(messageId: number, behind: number | undefined): Fronts {
    if (behind === undefined) return new Fronts(this.#arrived.add(messageId), this.#promoted, this.#followers)
    return new Fronts(this.#arrived, this.#promoted, this.#followers.set(behind, messageId))
  }

  without(messageId: number, isPending: (messageId: number) => boolean): Fronts {
    const follower = this.#followers.get(messageId)
    let promoted = this.#arrived.has(messageId) ? this.#promoted : this.#promoted.filter((id) => id !== messageId)
    if (follower !== undefined && isPending(follower))
      promoted = promoted.toSpliced(promoted.findLastIndex((id) => id < follower) + 1, 0, follower)
    return new Fronts(this.#arrived.delete(messageId), promoted, this.#followers.delete(messageId))
  }

  /** Oldest first. */
  *ids(): Generator<number> {
    let taken = 0
    for (const messageId of this.#arrived) {
      while ((this.#promoted[taken] ?? Infinity) < messageId) yield this.#promoted[taken++]!
      yield messageId
    }
    yield* this.#promoted.slice(taken)
  }
}
