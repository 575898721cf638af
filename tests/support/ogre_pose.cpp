// Loads a mesh and its skeleton with Ogre, without a window, and prints as JSON what it holds and
// where its vertices are at each of the given times.
//
//     ogre-pose MESH [ANIMATION SECONDS]...
//
// "rest" and each of "frames" list the shared vertices and then each submesh's, three numbers each.
// "triangles" index those lists.
#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreEdgeListBuilder.h>

#include <iostream>
#include <memory>

using namespace Ogre;
using Numbers = std::vector<double>;

struct VertexSet {
    unsigned short handle; // as tracks and poses know it
    VertexData *data;
    Mesh::VertexBoneAssignmentList weights;
};

static std::string json(const Numbers &numbers) {
    std::ostringstream out;
    out.precision(8);
    for (size_t i = 0; i < numbers.size(); i++)
        out << (i ? "," : "") << numbers[i];
    return "[" + out.str() + "]";
}

static std::string json(const std::string &text) {
    std::string out = "\"";
    for (char letter : text)
        out += std::string(letter == '"' || letter == '\\', '\\') + letter;
    return out + "\"";
}

static void append(std::string &list, const std::string &item) {
    list += (list.empty() ? "" : ",") + item;
}

static Numbers floats_of(const VertexData *data, VertexElementSemantic meaning) {
    Numbers found;
    const VertexElement *element = data->vertexDeclaration->findElementBySemantic(meaning);
    if (!element)
        return found;
    HardwareVertexBufferSharedPtr buffer =
        data->vertexBufferBinding->getBuffer(element->getSource());
    for (size_t i = 0; i < data->vertexCount; i++) {
        float values[4];
        buffer->readData(i * buffer->getVertexSize() + element->getOffset(), element->getSize(),
                         values);
        found.insert(found.end(), values, values + element->getSize() / sizeof(float));
    }
    return found;
}

// Ogre gives a vertex without weights to blend index 0, which is the first bone in use.
template <typename Owner>
static Mesh::VertexBoneAssignmentList weights_of(Owner *owner, const VertexData *data,
                                                 const Mesh::IndexMap &used_bones) {
    owner->_compileBoneAssignments(); // which leaves four to a vertex, normalised
    Mesh::VertexBoneAssignmentList weights = owner->getBoneAssignments();
    for (unsigned int i = 0; !used_bones.empty() && i < data->vertexCount; i++)
        if (!weights.count(i))
            weights.insert({i, {.vertexIndex = i, .boneIndex = used_bones[0], .weight = 1}});
    return weights;
}

static std::vector<VertexSet> sets_of(Mesh *mesh) {
    std::vector<VertexSet> sets;
    if (mesh->sharedVertexData)
        sets.push_back(
            {0, mesh->sharedVertexData,
             weights_of(mesh, mesh->sharedVertexData, mesh->sharedBlendIndexToBoneIndexMap)});
    for (size_t i = 0; i < mesh->getNumSubMeshes(); i++)
        if (SubMesh *part = mesh->getSubMesh(i); !part->useSharedVertices)
            sets.push_back({(unsigned short)(i + 1), part->vertexData,
                            weights_of(part, part->vertexData, part->blendIndexToBoneIndexMap)});
    return sets;
}

static Numbers shaped(Mesh *mesh, const VertexSet &set, const std::string &name, float seconds) {
    std::unique_ptr<VertexData> copy(set.data->clone());
    Animation *animation = mesh->hasAnimation(name) ? mesh->getAnimation(name) : nullptr;
    if (animation && animation->hasVertexTrack(set.handle)) {
        VertexAnimationTrack *track = animation->getVertexTrack(set.handle);
        track->setTargetMode(VertexAnimationTrack::TM_SOFTWARE);
        track->applyToVertexData(copy.get(), animation->_getTimeIndex(seconds), 1,
                                 &mesh->getPoseList());
    }
    return floats_of(copy.get(), VES_POSITION);
}

static Numbers posed(Mesh *mesh, const std::vector<VertexSet> &sets, const std::string &name,
                     float seconds) {
#if OGRE_VERSION < 0x010B00
    std::vector<Matrix4> bones(OGRE_MAX_NUM_BONES);
#else
    std::vector<Affine3> bones(OGRE_MAX_NUM_BONES);
#endif
    Skeleton *skeleton = mesh->getSkeleton().get();
    bool moves_bones = skeleton && skeleton->hasAnimation(name);
    if (!name.empty() && !moves_bones && !mesh->hasAnimation(name))
        throw std::invalid_argument("there is no animation " + name);
    if (skeleton) {
        skeleton->reset(true);
        if (moves_bones) {
            Animation *animation = skeleton->getAnimation(name);
            animation->apply(skeleton, std::min(seconds, animation->getLength()));
        }
        skeleton->_getBoneMatrices(bones.data());
    }
    if (mesh->hasAnimation(name))
        seconds = std::min(seconds, mesh->getAnimation(name)->getLength());
    Numbers all;
    for (const VertexSet &set : sets) {
        Numbers own = shaped(mesh, set, name, seconds);
        for (size_t i = 0; i < set.data->vertexCount; i++) {
            Vector3 point((Real)own[3 * i], (Real)own[3 * i + 1], (Real)own[3 * i + 2]);
            Vector3 moved = skeleton && !set.weights.empty() ? Vector3::ZERO : point;
            for (auto [at, end] = set.weights.equal_range(i); skeleton && at != end; ++at)
                moved += bones.at(at->second.boneIndex) * point * at->second.weight;
            all.insert(all.end(), {moved.x, moved.y, moved.z});
        }
    }
    return all;
}

static Numbers triangles_of(Mesh *mesh, unsigned short level) {
    Numbers corners;
    size_t next = mesh->sharedVertexData ? mesh->sharedVertexData->vertexCount : 0;
    for (size_t i = 0; i < mesh->getNumSubMeshes(); i++) {
        SubMesh *part = mesh->getSubMesh(i);
        const IndexData *data = level ? part->mLodFaceList[level - 1] : part->indexData;
        for (size_t at = 0; data && at < data->indexCount; at++) {
            uint32_t index = 0;
            size_t size = data->indexBuffer->getIndexSize();
            data->indexBuffer->readData((data->indexStart + at) * size, size, &index);
            corners.push_back(double(index + (part->useSharedVertices ? 0 : next)));
        }
        next += part->useSharedVertices ? 0 : part->vertexData->vertexCount;
    }
    return corners;
}

static void describe_skeleton(Mesh *mesh) {
    std::string bones, animations, keys, poses;
    Skeleton *skeleton = mesh->getSkeleton().get();
    for (unsigned short i = 0; skeleton && i < skeleton->getNumBones(); i++)
        append(bones, json(skeleton->getBone(i)->getName()));
    for (unsigned short i = 0; i < mesh->getNumAnimations(); i++)
        append(animations, json(mesh->getAnimation(i)->getName()) + ":" +
                               std::to_string(mesh->getAnimation(i)->getLength()));
    for (unsigned short i = 0; skeleton && i < skeleton->getNumAnimations(); i++) {
        Animation *animation = skeleton->getAnimation(i);
        size_t count = 0;
        for (const auto &track : animation->_getNodeTrackList())
            count += track.second->getNumKeyFrames();
        append(animations,
               json(animation->getName()) + ":" + std::to_string(animation->getLength()));
        append(keys, json(animation->getName()) + ":" + std::to_string(count));
    }
    for (const Pose *pose : mesh->getPoseList())
        append(poses, json(pose->getName()));
    std::cout << "\"skeleton\":" << json(mesh->getSkeletonName()) << ",\"bones\":[" << bones
              << "],\"animations\":{" << animations << "},\"keys\":{" << keys << "},\"poses\":["
              << poses << "],";
}

static void describe_surface(Mesh *mesh, const std::vector<VertexSet> &sets) {
    std::string levels, normals, tangents;
    for (unsigned short i = 0; i < mesh->getNumLodLevels(); i++) {
        const EdgeData *edges = mesh->getEdgeList(i);
        append(levels, "{\"distance\":" + std::to_string(mesh->getLodLevel(i).userValue) +
                           ",\"triangles\":" + std::to_string(triangles_of(mesh, i).size() / 3) +
                           ",\"shadow\":" + std::to_string(edges ? edges->triangles.size() : 0) +
                           "}");
    }
    for (const VertexSet &set : sets) {
        append(normals, json(floats_of(set.data, VES_NORMAL)));
        append(tangents, json(floats_of(set.data, VES_TANGENT)));
    }
    Vector3 low = mesh->getBounds().getMinimum(), high = mesh->getBounds().getMaximum();
    std::cout << "\"levels\":[" << levels << "],\"normals\":[" << normals << "],\"tangents\":["
              << tangents << "],\"triangles\":" << json(triangles_of(mesh, 0))
              << ",\"bounds\":" << json(Numbers{low.x, low.y, low.z, high.x, high.y, high.z})
              << ",";
}

static void run(const std::vector<std::string> &arguments) {
    // None of these is ever destroyed: Ogre's versions differ on the order.
    (new LogManager)->createLog("", true, false, true);
    new Root("", "", "");
    [[maybe_unused]] static auto *buffers = new DefaultHardwareBufferManager;
    MaterialManager::getSingleton().initialise();
    MeshManager::getSingleton().setBoundsPaddingFactor(0);
    String name, folder;
    StringUtil::splitFilename(arguments[0], name, folder);
    ResourceGroupManager::getSingleton().addResourceLocation(folder.empty() ? "." : folder,
                                                             "FileSystem");
    Mesh *mesh = MeshManager::getSingleton().load(name, "General").get();
    if (mesh->hasSkeleton() && !mesh->getSkeleton().get())
        throw std::runtime_error("cannot load " + mesh->getSkeletonName());
    std::vector<VertexSet> sets = sets_of(mesh);
    std::cout << "{";
    describe_skeleton(mesh);
    describe_surface(mesh, sets);
    std::cout << "\"rest\":" << json(posed(mesh, sets, "", 0)) << ",\"frames\":[";
    for (size_t i = 1; i < arguments.size(); i += 2)
        std::cout << (i > 1 ? "," : "")
                  << json(posed(mesh, sets, arguments[i], std::stof(arguments[i + 1])));
    std::cout << "]}" << std::endl;
}

int main(int count, char **arguments) {
    try {
        if (count % 2)
            throw std::invalid_argument("usage: ogre-pose MESH [ANIMATION SECONDS]...");
        run({arguments + 1, arguments + count});
    } catch (const std::exception &error) {
        std::cerr << error.what() << "\n";
        return 1;
    }
    return 0;
}
