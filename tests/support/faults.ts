import { findFaults } from '../../core/checks/model-faults.ts';
import type { Model } from '../../core/model/model.ts';

/** The count and the objects of each kind of fault, whether or not it can be seen. */
export const describeFaults = (model: Model) => findFaults(model).map(({ message }) => message.split(': ')[0]);
