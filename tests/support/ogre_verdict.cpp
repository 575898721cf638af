// Says what real Ogre makes of files, without a window.
//
//   ogre-verdict FOLDER_OR_ZIP... -- FILE...
//
// Each file gets a line "loads FILE" or "fails FILE<tab>why". Before a scene's, each of its named
// nodes gets "node NAME<tab>" and the first three rows of its matrix in the world, and each of its
// animations "posed NAME<tab>" and the same for its node, half a second in.
#include <Ogre.h>
#include <OgreCodec.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreScriptCompiler.h>

#include <iostream>

using namespace Ogre;

namespace {

struct Errors : LogListener {
    String first;

    void messageLogged(const String &message, LogMessageLevel level, bool, const String &,
                       bool &) override {
        // These come of having no render system, and so no shader generator.
        for (const char *harmless :
             {"rtshader_system", "not supported", "no supportable Techniques"})
            if (message.find(harmless) != String::npos)
                return;
        if (level == LML_CRITICAL && first.empty())
            first = message;
    }
};

void print_place(const char *what, const String &name, const Node *node) {
    std::cout << what << ' ' << name << '\t';
    for (int i = 0; i < 12; i++)
        std::cout << node->_getFullTransform()[i / 4][i % 4] << ' ';
    std::cout << '\n';
}

void print_nodes(const Node *node) {
    if (!node->getName().empty())
        print_place("node", node->getName(), node);
    for (const Node *child : node->getChildren())
        print_nodes(child);
}

void load_scene(Root &root, const String &path) {
    // Without a render system, a pass can have no textures.
    for (auto each = MaterialManager::getSingleton().getResourceIterator(); each.hasMoreElements();)
        for (Technique *technique : static_cast<Material *>(each.getNext().get())->getTechniques())
            for (Pass *pass : technique->getPasses())
                pass->removeAllTextureUnitStates();
    SceneManager *manager = root.createSceneManager();
    SceneNode *top = manager->getRootSceneNode()->createChildSceneNode();
    Codec::getCodec("scene")->decode(Root::openFileStream(path), top);
    top->_update(true, true);
    print_nodes(top);
    for (const auto &named : manager->getAnimations()) {
        Node *node = named.second->getNodeTrack(0)->getAssociatedNode();
        named.second->apply(0.5F);
        top->_update(true, true);
        print_place("posed", named.first, node);
        node->resetToInitialState();
    }
}

void load(Root &root, const String &path) {
    DataStreamPtr stream = Root::openFileStream(path);
    if (StringUtil::endsWith(path, ".scene")) {
        load_scene(root, path);
    } else if (StringUtil::endsWith(path, ".mesh")) {
        MeshPtr mesh = MeshManager::getSingleton().createManual(path, RGN_DEFAULT);
        MeshSerializer().importMesh(stream, mesh.get());
        for (const SubMesh *part : mesh->getSubMeshes())
            for (const auto &weight :
                 part->useSharedVertices ? mesh->getBoneAssignments() : part->getBoneAssignments())
                if (mesh->getSkeleton())
                    OgreAssert(weight.second.boneIndex < mesh->getSkeleton()->getNumBones(), "");
    } else if (StringUtil::endsWith(path, ".skeleton")) {
        SkeletonPtr skeleton = SkeletonManager::getSingleton().create(path, RGN_DEFAULT, true);
        SkeletonSerializer().importSkeleton(stream, skeleton.get());
        for (const auto &link : skeleton->getLinkedSkeletonAnimationSources())
            SkeletonManager::getSingleton().load(link.skeletonName, RGN_DEFAULT);
    } else {
        // This one word asks the render system, which is not there.
        String text = StringUtil::replaceAll(stream->getAsString(), "point_rendering", "//");
        stream = std::make_shared<MemoryDataStream>(path, &text[0], text.size());
        TextureManager::getSingleton().removeAll();
        ScriptCompilerManager::getSingleton().parseScript(stream, RGN_DEFAULT);
    }
}

} // namespace

int main(int count, char **arguments) {
    Errors errors;
    LogManager logs;
    logs.createLog("", true, false, true)->addListener(&errors);
    Root root("", "", "");
    new DefaultHardwareBufferManager;
    new DefaultTextureManager;
    new ControllerManager;
    root.loadPlugin(PLUGINS "/Plugin_DotScene");
    root.loadPlugin(PLUGINS "/Plugin_ParticleFX");
    MaterialManager::getSingleton().initialise();
    MeshManager::getSingleton()._initialise();
    ParticleSystemManager::getSingleton()._initialise();
    int next = 1;
    for (; next < count && String(arguments[next]) != "--"; next++)
        ResourceGroupManager::getSingleton().addResourceLocation(
            arguments[next], StringUtil::endsWith(arguments[next], ".zip") ? "Zip" : "FileSystem");
    std::cout.precision(9);
    while (++next < count) {
        errors.first.clear();
        try {
            load(root, arguments[next]);
        } catch (const std::exception &thrown) {
            errors.first = thrown.what();
        }
        std::cout << (errors.first.empty() ? "loads " : "fails ") << arguments[next] << '\t'
                  << StringUtil::replaceAll(errors.first, "\n", " ") << std::endl;
    }
    // Without a render system, Ogre cannot shut down.
    std::_Exit(0);
}
