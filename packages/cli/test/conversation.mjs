// A made-up support conversation with a bit of everything, for tests and the screenshot.
import { textMessage } from '@journal/agent'

const streamed = (type, messageId, text) => text.match(/\S+\s*/g).map((piece) => ({ type, messageId, text: piece }))

function answer(messageId, { reasoning, text, calls = [], isCut = false }) {
  return [
    { type: 'TEXT_MESSAGE_START', messageId },
    ...(reasoning ? streamed('REASONING_DELTA', messageId, reasoning) : []),
    ...(text ? streamed('TEXT_DELTA', messageId, text) : []),
    ...calls.flatMap(([name, args, result, isError], index) => [
      { type: 'TOOL_CALL_END', messageId, callId: `${messageId}-${index}`, name, argsJson: JSON.stringify(args) },
      { type: 'TOOL_CALL_RESULT', callId: `${messageId}-${index}`, result, isError },
    ]),
    ...(isCut ? [] : [{ type: 'TEXT_MESSAGE_END', messageId }]),
  ]
}

export function run(runId, question, answers, end = {}) {
  return [
    { type: 'THREAD_RUN_STARTED', runId, startedAt: 0 },
    textMessage('user', question),
    ...answers.flatMap((each, index) => answer(`${runId}-${index}`, each)),
    { type: 'THREAD_RUN_COMPLETED', runId, outcome: 'succeeded', completedAt: 0, ...end },
  ]
}

export const CONVERSATION = [
  { type: 'THREAD_CREATED', metadata: { title: 'Charged twice for one order' } },
  textMessage('system', 'Never promise a delivery date.'),
  ...run('r1', 'Has my desk lamp shipped yet?', [
    { text: 'Let me look.', calls: [['find_order', { item: 'desk lamp' }, { order: 4187, status: 'shipped' }]] },
    { text: 'Yes. Order 4187 left the warehouse this morning, and the tracking link is in your inbox.' },
  ]),
  ...run('r2', 'Could I add a spare bulb?', [{ text: 'The parcel is sealed, but I can send one by', isCut: true }], {
    outcome: 'failed',
    errorMessage: 'The model was overloaded.',
  }),
  ...run('r3', 'Hello?', [
    { text: 'Sorry about that. The parcel is sealed, but I can send a bulb by letter post, at no extra charge.' },
  ]),
  {
    type: 'THREAD_HISTORY_COMPACTION_CHECKPOINT',
    compactionId: 'c1',
    mode: 'soft',
    compactedMessageIds: [],
    compactedCount: 7,
    supersedes: [],
    compactedAt: 0,
    summary: 'Order 4187 has shipped. A spare bulb follows by post.',
  },
  ...run('r4', 'My card shows two charges of €64.90 for that order. Can you fix it?', [
    {
      reasoning:
        'Two equal charges may be a hold and its capture, or a checkout that was sent twice. The payments will tell, ' +
        'so I should look before I refund anything.',
      text: 'I will check the payments on order 4187 first.',
      calls: [
        ['list_payments', { order: 4187 }, 'pay_81c  captured  €64.90  09:14:02\npay_81d  captured  €64.90  09:14:05'],
        ['refund_payment', { payment: 'pay_81d', reason: 'duplicate' }, { refund: 'ref_207', status: 'accepted' }],
      ],
    },
    { text: 'The checkout was sent twice, three seconds apart. I have refunded the second charge as ref_207.' },
  ]),
  ...run('r5', 'Thanks! When will I see it?', [{ text: 'Most banks show a refund within five working days.' }]),
]
