import { PageHeader } from '@/components/common/page-header';
import { SubjectPage } from '@/components/quick-view/subject-page';
import { YearTab } from '@/components/quick-view/year/year-tab';

export default function YearScreen() {
  return (
    <SubjectPage nested>
      {(subject) => (
        <>
          <PageHeader title="El año" note={subject.name} />
          <YearTab subject={subject} />
        </>
      )}
    </SubjectPage>
  );
}
