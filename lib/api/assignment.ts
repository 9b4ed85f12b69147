import { assignmentNow, hasChain, type Patient, patientOf, situationOf } from '../jobs/model-patients.js';
import type { Services } from '../jobs/services.js';
import { InputError } from '../schema/faults.js';
import { cachedBoard } from '../store/healer.js';
import type { Locale } from '../text/locale.js';
import type { Call, Handlers } from './call.js';
import { assignmentQuery } from './model-requests.js';
import { type AssignmentView, assignmentView, readerOf } from './model-views.js';

export async function viewOfPatient(services: Services, patient: Patient, lang?: Locale): Promise<AssignmentView> {
  const { config, store, clock } = services;
  const situation = situationOf(services, await cachedBoard(store.table, clock));
  const assignment = hasChain(patient) ? assignmentNow(patient, situation) : undefined;
  return assignmentView(patient, assignment, config, readerOf(config, lang));
}

async function getAssignment(call: Call, services: Services): Promise<AssignmentView> {
  const { agent = call.caller?.agent, lang } = call.query(assignmentQuery);
  if (agent === undefined) throw new InputError('agent: expected the name of an agent');
  call.allow(agent);
  return viewOfPatient(services, patientOf(services.config, agent, await services.store.agents.get(agent)), lang);
}

export const assignmentHandlers: Handlers = { 'GET /v1/assignment': getAssignment };
