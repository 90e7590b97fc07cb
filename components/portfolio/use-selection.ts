import { useState } from 'react';
import type { SubjectName } from '@/lib/client/queries/subjects';
import { useRemovedSubjects } from '@/lib/client/removed-subjects';

/** The ticked taxpayers, which stay ticked across pages and searches. */
export interface Selection {
  subjects: SubjectName[];
  has(id: string): boolean;
  tick(subjects: SubjectName[], on: boolean): void;
  replace(subjects: SubjectName[]): void;
}

export function useSelection(): Selection {
  const [ticked, replace] = useState<SubjectName[]>([]);
  const removed = useRemovedSubjects(({ ids }) => ids);
  const subjects = ticked.filter(({ id }) => !removed.has(id));
  const ids = new Set(subjects.map(({ id }) => id));
  return {
    subjects,
    has: (id) => ids.has(id),
    tick(some, on) {
      const others = subjects.filter(({ id }) => !some.some((subject) => subject.id === id));
      replace(on ? [...others, ...some] : others);
    },
    replace,
  };
}
