import { entrySubject, type RutEntry } from '@/components/page-ruts/rut-entry';
import { useScreenedEntries, useSiiPage } from '@/components/page-ruts/use-page-ruts';
import type { ExtensionHost } from '@/lib/client/host';
import { type Resource, useResource } from '@/lib/client/use-resource';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { readRut } from '@/lib/domain/rut';

export interface Section {
  title: string;
  entries: RutEntry[];
  /** Of those that there are, where the list is cut short. */
  total?: number;
}

export interface LauncherSections {
  sections: Section[];
  /** The lists answer the text now in the search box, so Enter cannot start the wrong taxpayer. */
  isCurrent: boolean;
  failed: Resource<unknown> | undefined;
}

const PAGE_ROWS = 5;
const RECENT_ROWS = 5;
const FOUND_ROWS = 8;

const ofSubject = (subject: RiskSubject): RutEntry => ({
  rut: subject.rut,
  name: subject.name,
  subject: entrySubject(subject),
});

const ofPipeline = ({ _id, riskSubjectId, riskSubjectName, rut, status, result, sample }: Pipeline): RutEntry => ({
  rut,
  name: riskSubjectName,
  subject: {
    id: riskSubjectId,
    status,
    latestPipelineId: _id,
    level: result?.level ?? null,
    exposure: result?.exposure ?? null,
    sample,
  },
});

function useSearch(text: string): LauncherSections {
  const found = useResource('listSubjects', text ? { query: { searchString: text, limit: FOUND_ROWS } } : null, {
    keepPrevious: true,
  });
  const isCurrent = found.isSuccess && !found.isPlaceholderData;
  const entries = found.data?.riskSubjects.map(ofSubject) ?? [];
  const typed = readRut(text);
  if (isCurrent && typed.ok && entries.length === 0) entries.push({ rut: typed.rut, name: null, subject: null });
  return {
    sections: [{ title: 'Resultados', entries, total: found.data?.totalRiskSubjects }],
    isCurrent,
    failed: found.isError ? found : undefined,
  };
}

function useSuggestions(extension: ExtensionHost): LauncherSections {
  const siiPage = useSiiPage(extension);
  const page = useScreenedEntries(siiPage?.ruts.slice(0, PAGE_ROWS) ?? []);
  const running = useResource('listRuns', { query: { running: true, whatIf: false, brief: true, limit: RECENT_ROWS } });
  const evaluated = useResource('listRuns', { query: { whatIf: false, brief: true, limit: 30 } }, { saved: true });
  const added = useResource(
    'listSubjects',
    { query: { sortBy: 'createdAt', order: 'desc', limit: RECENT_ROWS } },
    {
      saved: true,
    },
  );
  const rejected = useResource('listSubjects', { query: { view: 'rejected-credentials', limit: RECENT_ROWS } });
  const silent = useResource('listSubjects', { query: { view: 'source-failed', limit: RECENT_ROWS } });

  const listed = new Set(page.entries.map(({ subject }) => subject?.id));
  function notYetListed(entries: RutEntry[] = []) {
    const kept: RutEntry[] = [];
    for (const entry of entries)
      if (kept.length < RECENT_ROWS && !listed.has(entry.subject?.id) && listed.add(entry.subject?.id))
        kept.push(entry);
    return kept;
  }
  const underWay = notYetListed(running.data?.data.map(ofPipeline));
  const recent = notYetListed([
    ...(evaluated.data?.data.map(ofPipeline) ?? []),
    ...(added.data?.riskSubjects.map(ofSubject) ?? []),
  ]);

  // A run knows nothing of what happened after it.
  const current = useScreenedEntries(recent).entries;
  const withStanding = recent.map((entry, index) => {
    const subject = current[index]?.subject;
    return subject && entry.subject?.id === subject.id
      ? { ...entry, subject: { ...entry.subject, ...subject, latestPipelineId: entry.subject.latestPipelineId } }
      : entry;
  });
  const stuck = notYetListed([rejected, silent].flatMap(({ data }) => data?.riskSubjects.map(ofSubject) ?? []));

  const resources = [running, evaluated, added];
  return {
    sections: [
      { title: 'En esta página', entries: page.entries, total: siiPage?.ruts.length },
      { title: 'En curso', entries: underWay, total: running.data?.total },
      { title: 'Recientes', entries: withStanding },
      { title: 'Necesitan tu atención', entries: stuck },
    ],
    isCurrent:
      siiPage !== undefined &&
      page.entries.every(({ subject }) => subject !== undefined) &&
      resources.every(({ data }) => data !== undefined),
    failed: [page.screening, ...resources].find(({ isError }) => isError),
  };
}

export function useLauncherSections(extension: ExtensionHost, text: string): LauncherSections {
  const search = useSearch(text);
  const suggestions = useSuggestions(extension);
  const chosen = text ? search : suggestions;
  return { ...chosen, sections: chosen.sections.filter(({ entries }) => entries.length > 0) };
}
