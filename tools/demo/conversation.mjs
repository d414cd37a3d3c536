const ANSWER =
  'The 07:42 from Zürich reaches Milano Centrale at 10:59, with no change. Sit on the left for the lakes. 🚆\n' +
  'If you miss it, the next one leaves an hour later, and your ticket holds for both. Shall I reserve a seat?'

const streamed = (text) => text.match(/\S+\s*/g).map((delta) => ({ type: 'text_delta', delta }))

/** One turn of an agent, as a provider would stream it. */
export const CONVERSATION = [
  { type: 'user', text: 'Get me from Zürich to Milan before noon tomorrow.' },
  ...streamed('Let me look at the timetable for tomorrow morning.'),
  { type: 'tool_call', id: 'call-1', name: 'find_trains', input: { from: 'Zürich', to: 'Milano', arriveBy: '12:00' } },
  { type: 'tool_result', id: 'call-1', output: [{ departs: '07:42', arrives: '10:59', changes: 0 }] },
  ...streamed(ANSWER),
  { type: 'finish', reason: 'stop' },
]
