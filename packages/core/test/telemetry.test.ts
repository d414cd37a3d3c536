import { metrics, trace } from '@opentelemetry/api'
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { expect, test } from 'vitest'
import { at, failureOf, note, setup } from './setup.js'

class ManualReader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

test('providers registered at any time get spans and metrics, and never a payload', async () => {
  const { thread } = setup()
  await thread.head()
  const exporter = new InMemorySpanExporter()
  const reader = new ManualReader()
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }))
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }))

  await thread.observe({ onCaughtUp: () => void thread.append([note('SECRET'), note('SECRET')]) }).next()
  await failureOf(thread.append([note('SECRET')], { expected: at(1, 0) }))
  await failureOf(thread.append([{ type: 'X', SECRET: Number.NaN }]))
  await thread.replace([note('SECRET')], { expected: at(1, 2) })
  await thread.delete()

  const spans = exporter
    .getFinishedSpans()
    .map(({ name, attributes, status, events }) => ({ name, attributes, status, events }))
  expect(new Set(spans.map(({ name }) => name))).toEqual(
    new Set(['read', 'append', 'commit', 'replace', 'delete'].map((name) => `journal.${name}`)),
  )
  expect(spans.map(({ attributes }) => attributes['error.type']).filter(Boolean)).toEqual([
    'APPEND_CONFLICT',
    'INVALID_EVENT',
  ])
  const recorded = (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics
  expect(
    Object.fromEntries(recorded.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints[0].value])),
  ).toMatchObject({
    'journal.commit.size': { count: 1, sum: 2 },
    'journal.conflicts': 1,
    'journal.observer.lag': { count: 1 },
  })
  expect(JSON.stringify([spans, recorded])).not.toContain('SECRET')
})
