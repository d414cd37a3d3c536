import { expect, test, vi } from 'vitest'
import { bytesOf, DAY, onQuestion, refusal } from '../world.ts'

export function material(world) {
  test('material is stored once, and read back from any process', async () => {
    const { put, read, open, objects } = await world()
    const uploads = vi.spyOn(objects, 'put')
    const stored = await put('m')
    expect(await put('m', {}, open())).toEqual({ ...stored, isDuplicate: true })
    await refusal(put('m', { bytes: bytesOf('other') }), 'EVENT_ID_CONFLICT')
    expect((await read(stored, {}, open())).bytes).toEqual(bytesOf('m'))
    expect(uploads).toHaveBeenCalledOnce()
    await refusal(read({ materialId: 1 }), 'MATERIAL_NOT_FOUND')
  })

  test('bytes that are missing, or have another length or digest, are not given out', async () => {
    const { put, read, objects } = await world()
    const stored = await put('m')
    for (const bytes of [undefined, bytesOf('mm'), bytesOf('n')]) {
      vi.spyOn(objects, 'get').mockResolvedValueOnce(bytes)
      await refusal(read(stored), 'CORRUPT_MATERIAL')
    }
  })

  test('a cache is read only with the bindings that made it', async () => {
    const { put, read } = await world()
    const bindings = { sdkVersion: '1', modelId: 'm' }
    const cache = await put('c', { kind: 'sdk-cache', bindings })
    await refusal(read(cache), 'MATERIAL_INCOMPATIBLE')
    await refusal(read(cache, { bindings: { ...bindings, modelId: 'n' } }), 'MATERIAL_INCOMPATIBLE')
    expect((await read(cache, { bindings })).byteLength).toBe(1)
  })

  test('a reference extends retention; past the deadline reads and references fail, swept or not', async () => {
    const { put, read, note, clock, workflow } = await world({ retentionDays: 10 })
    const [kept, dropped] = [await put('kept'), await put('dropped')]
    clock.now += 9 * DAY
    await note('b', 'use', { references: [kept.materialId] })
    clock.now += DAY
    await refusal(read(dropped), 'MATERIAL_EXPIRED')
    expect(await workflow.workflows.sweep()).toEqual({ examined: 2, removed: 1 })
    await refusal(read(dropped), 'MATERIAL_EXPIRED')
    await refusal(note('b', 'late', { references: [dropped.materialId] }), 'MATERIAL_EXPIRED')
    expect((await read(kept)).bytes).toEqual(bytesOf('kept'))
  })

  test('bytes whose reference was never committed go after 24 hours, and can be stored again', async () => {
    const { put, read, open, clock, workflow, objects } = await world()
    const uploads = vi.spyOn(objects, 'put')
    await refusal(put('m', {}, open({ authority: () => uploads.mock.calls.length === 0 })), 'FORBIDDEN')
    clock.now += DAY - 1
    expect((await workflow.workflows.sweep()).removed).toBe(0)
    clock.now += 1
    expect((await workflow.workflows.sweep()).removed).toBe(1)
    expect(await objects.get(uploads.mock.calls[0][0])).toBeUndefined()
    expect((await read(await put('m'))).bytes).toEqual(bytesOf('m'))
  })

  test('an append that the sweeper overtakes just before its commit does not reference the deleted bytes', async () => {
    const { put, note, open, clock, stored } = await world({ retentionDays: 1 })
    const { materialId } = await put('m')
    const sweeper = open({ clock: () => clock.now + 2 * DAY }).workflows
    const overtaken = open({ authority: onQuestion(2, async () => (await sweeper.sweep()).removed === 1) })
    await refusal(note('a', 'use', { references: [materialId] }, overtaken), 'MATERIAL_EXPIRED')
    expect(await stored('ACTIVITY')).toEqual([])
  })

  test('an upload that lands after its sweep is refused and removed', async () => {
    const { put, open, clock, objects } = await world()
    const sweeper = open({ clock: () => clock.now + DAY }).workflows
    const upload = objects.put
    const uploads = vi
      .spyOn(objects, 'put')
      .mockImplementation((...args) => sweeper.sweep().then(() => upload(...args)))
    await refusal(put('m'), 'MATERIAL_EXPIRED')
    expect(await objects.get(uploads.mock.calls[0][0])).toBeUndefined()
  })

  test('a sweep that fails half way is finished by the next, and takes the material of deleted workflows', async () => {
    const { put, workflow, objects } = await world()
    await Promise.all([put('m'), put('n')])
    await workflow.delete()
    vi.spyOn(objects, 'delete').mockRejectedValueOnce(new Error('offline'))
    await expect(workflow.workflows.sweep()).rejects.toThrow('offline')
    expect(await workflow.workflows.sweep()).toEqual({ examined: 1, removed: 1 })
  })
}
